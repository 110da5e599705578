package dev.workboard.domain.dashboard;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Retained;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What happens to a dashboard. A position is the final index, among the tabs or on one. */
public sealed interface DashboardEvent extends DomainEvent {
    record TabCreated(Tab tab) implements DashboardEvent {}

    record TabUpdated(Tab tab, int position) implements DashboardEvent {}

    /** The tab is deleted, and its widgets go to the end of the first tab that is left. */
    record TabDeleted(@Retained String tabId) implements DashboardEvent {}

    record TabsReordered(@Retained List<String> tabIds) implements DashboardEvent {}

    /** Adds or replaces a widget. It holds the whole widget, as a put replaces all of it. */
    record WidgetPut(Widget widget, int position) implements DashboardEvent {}

    record WidgetMoved(@Retained String widget, @Retained String tabId, int position) implements DashboardEvent {}

    record WidgetResized(@Retained String widget, Widget.Size size, Widget.HeightMode heightMode)
            implements DashboardEvent {}

    record WidgetRemoved(@Retained String widget) implements DashboardEvent {}

    /** An operator's decision on a widget's capabilities. It holds for exactly these bytes, or this app. */
    sealed interface Decision extends DashboardEvent {
        String widget();

        @Nullable
        String sha256();
    }

    record WidgetGranted(
            @Retained String widget,
            long revision,
            @Retained @Nullable String sha256,
            Content.@Nullable App app,
            Capabilities capabilities)
            implements Decision {}

    record WidgetRejected(
            @Retained String widget,
            long revision,
            @Retained @Nullable String sha256,
            Content.@Nullable App app,
            Capabilities capabilities)
            implements Decision {}

    /** An operator has taken a grant back. The widget now counts as rejected. */
    record WidgetGrantRevoked(@Retained String widget, long revision) implements DashboardEvent {}

    /** An operator has taken a rejection back. The widget awaits a decision again. */
    record WidgetRejectionWithdrawn(@Retained String widget, long revision) implements DashboardEvent {}

    record PresentationChosen(Dashboard.Presentation presentation) implements DashboardEvent {}

    record DashboardDeleted() implements DashboardEvent {}
}

package dev.workboard.command.dashboard;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.domain.dashboard.DashboardEvent;
import dev.workboard.domain.dashboard.DashboardEvent.TabCreated;
import dev.workboard.domain.dashboard.DashboardEvent.TabDeleted;
import dev.workboard.domain.dashboard.DashboardEvent.TabUpdated;
import dev.workboard.domain.dashboard.DashboardEvent.TabsReordered;
import dev.workboard.domain.dashboard.DashboardEvent.WidgetMoved;
import dev.workboard.domain.dashboard.DashboardEvent.WidgetRemoved;
import dev.workboard.domain.dashboard.DashboardEvent.WidgetResized;
import dev.workboard.domain.dashboard.Tab;
import dev.workboard.domain.dashboard.Widget;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One step of arranging a dashboard. It checks the dashboard as it stands, and gives the event for its change, if there
 * is one.
 */
public interface LayoutStep {
    int MOST_TABS = 48;

    Optional<DashboardEvent> on(Dashboard dashboard);

    static LayoutStep createTab(Tab tab) {
        return dashboard -> {
            if (dashboard.tabIds().contains(tab.tabId())) {
                throw new Refusal(Refusal.Reason.TAB_EXISTS, "There is a tab " + tab.tabId() + " already.");
            }
            if (dashboard.tabs().size() >= MOST_TABS) {
                throw new Refusal(
                        Refusal.Reason.TOO_MANY_TABS,
                        "A dashboard has at most " + MOST_TABS + " tabs. Delete one first.");
            }
            return Optional.of(new TabCreated(tab));
        };
    }

    static LayoutStep updateTab(
            String tabId, @Nullable String title, Tab.@Nullable Dock dock, @Nullable Integer position) {
        return dashboard -> {
            if (title == null && dock == null && position == null) {
                throw new Refusal(Refusal.Reason.NOTHING_TO_CHANGE, "Give the tab a title, a chatDock or a position.");
            }
            Tab old = dashboard.tab(tabId);
            return Optional.of(new TabUpdated(
                    new Tab(tabId, requireNonNullElse(title, old.title()), requireNonNullElse(dock, old.chatDock())),
                    Math.min(
                            dashboard.tabs().size() - 1,
                            requireNonNullElse(position, dashboard.tabs().indexOf(old)))));
        };
    }

    static LayoutStep deleteTab(String tabId) {
        return dashboard -> {
            dashboard.tab(tabId);
            if (dashboard.tabs().size() == 1 && !dashboard.widgets().isEmpty()) {
                throw new Refusal(
                        Refusal.Reason.LAST_TAB_NOT_EMPTY, "The last tab can be deleted only when it is empty.");
            }
            return Optional.of(new TabDeleted(tabId));
        };
    }

    static LayoutStep reorderTabs(List<String> tabIds) {
        return dashboard -> {
            if (tabIds.size() != dashboard.tabs().size() || !tabIds.containsAll(dashboard.tabIds())) {
                throw new Refusal(
                        Refusal.Reason.TAB_ORDER_INCOMPLETE,
                        "tabIds must name each of " + dashboard.tabIds() + " exactly once.");
            }
            return Optional.of(new TabsReordered(tabIds));
        };
    }

    static LayoutStep move(String name, @Nullable String tabId, @Nullable Integer position, @Nullable String after) {
        return dashboard -> {
            if (position != null && after != null) {
                throw new Refusal(Refusal.Reason.CONFLICTING_PARAMETERS, "Give a position or after, not both.");
            }
            String tab = requireNonNullElse(tabId, dashboard.widget(name).tabId());
            int place = placeOn(dashboard, tab, name, after);
            return Optional.of(new WidgetMoved(name, tab, position == null ? place : Math.min(position, place)));
        };
    }

    /** The index that puts a widget after another on a tab, or else last. */
    static int placeOn(Dashboard dashboard, String tabId, String name, @Nullable String after) {
        List<String> others = dashboard
                .without(name)
                .widgetsOn(dashboard.tab(tabId).tabId())
                .stream()
                .map(Widget::id)
                .toList();
        if (after != null && !others.contains(after)) {
            throw new Refusal(
                    Refusal.Reason.ANCHOR_NOT_FOUND,
                    "after must name another widget on the tab " + tabId + ": one of " + others + ".");
        }
        return after == null ? others.size() : others.indexOf(after) + 1;
    }

    static LayoutStep resize(String name, Widget.Size size, Widget.HeightMode mode) {
        return dashboard -> Optional.of(new WidgetResized(dashboard.widget(name).id(), size, mode));
    }

    static LayoutStep remove(String name) {
        return dashboard -> Optional.of(new WidgetRemoved(dashboard.widget(name).id()));
    }

    /** A step that changes nothing, and refuses if the tab is missing. */
    static LayoutStep requireTab(String tabId) {
        return dashboard -> {
            dashboard.tab(tabId);
            return Optional.empty();
        };
    }

    static LayoutStep present(Dashboard.Presentation presentation) {
        return dashboard -> dashboard.defaultPresentation() == presentation
                ? Optional.empty()
                : Optional.of(new DashboardEvent.PresentationChosen(presentation));
    }
}

package dev.workboard.domain.dashboard;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.StreamType;
import dev.workboard.domain.Values;
import dev.workboard.domain.dashboard.DashboardEvent.DashboardDeleted;
import dev.workboard.domain.dashboard.DashboardEvent.Decision;
import dev.workboard.domain.dashboard.DashboardEvent.PresentationChosen;
import dev.workboard.domain.dashboard.DashboardEvent.TabCreated;
import dev.workboard.domain.dashboard.DashboardEvent.TabDeleted;
import dev.workboard.domain.dashboard.DashboardEvent.TabUpdated;
import dev.workboard.domain.dashboard.DashboardEvent.TabsReordered;
import dev.workboard.domain.dashboard.DashboardEvent.WidgetGranted;
import dev.workboard.domain.dashboard.DashboardEvent.WidgetMoved;
import dev.workboard.domain.dashboard.DashboardEvent.WidgetPut;
import dev.workboard.domain.dashboard.DashboardEvent.WidgetRemoved;
import dev.workboard.domain.dashboard.DashboardEvent.WidgetResized;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A session's dashboard. It comes to be with its first tab or widget, and goes with its session. Only order and size are
 * stored; each view works out the cells.
 *
 * @param widgets in their order on each tab
 * @param sizesBeforeResize for each widget that has been resized since, the size that it was put with
 */
public record Dashboard(
        String sessionKey,
        long revision,
        List<Tab> tabs,
        List<Widget> widgets,
        Presentation defaultPresentation,
        Map<String, Widget.Size> sizesBeforeResize) {
    public static final StreamType<Dashboard, DashboardEvent> STREAM =
            new StreamType<>("dashboard", Dashboard.class, DashboardEvent.class, Dashboard::fold);

    public enum Presentation {
        SPLIT,
        EXPANDED
    }

    public static Dashboard orEmpty(String sessionKey, @Nullable Dashboard stored) {
        return stored != null
                ? stored
                : new Dashboard(sessionKey, 0, List.of(), List.of(), Presentation.SPLIT, Map.of());
    }

    /** Whether a write that starts with this event raises the dashboard's revision. */
    public static boolean revises(DomainEvent first) {
        return !(first instanceof PresentationChosen);
    }

    private static @Nullable Dashboard fold(
            String key, @Nullable Dashboard before, List<DashboardEvent> write, long at) {
        if (write.get(0) instanceof DashboardDeleted) {
            return null;
        }
        Dashboard state = orEmpty(key, before);
        for (DashboardEvent event : write) {
            state = state.after(event);
        }
        return new Dashboard(
                key,
                state.revision + (revises(write.get(0)) ? 1 : 0),
                state.tabs,
                state.widgets,
                state.defaultPresentation,
                state.sizesBeforeResize);
    }

    public Dashboard after(DashboardEvent event) {
        if (event instanceof TabCreated created) {
            return with(Values.plus(tabs, created.tab()), widgets);
        } else if (event instanceof TabUpdated updated) {
            return with(inserted(tabsBut(updated.tab().tabId()), updated.position(), updated.tab()), widgets);
        } else if (event instanceof TabDeleted deleted) {
            List<Tab> left = tabsBut(deleted.tabId());
            return with(
                    left,
                    Stream.concat(
                                    widgets.stream()
                                            .filter(widget -> !widget.tabId().equals(deleted.tabId())),
                                    widgetsOn(deleted.tabId()).stream()
                                            .map(widget -> widget.on(left.get(0).tabId())))
                            .toList());
        } else if (event instanceof TabsReordered reordered) {
            return with(reordered.tabIds().stream().map(this::tab).toList(), widgets);
        } else if (event instanceof WidgetPut put) {
            boolean keepsSize = find(put.widget().id())
                    .filter(old -> old.size().equals(put.widget().size()))
                    .isPresent();
            return (keepsSize ? this : rememberingSize(put.widget().id(), null)).placing(put.widget(), put.position());
        } else if (event instanceof WidgetMoved moved) {
            return placing(widget(moved.widget()).on(moved.tabId()), moved.position());
        } else if (event instanceof WidgetResized resized) {
            Widget old = widget(resized.widget());
            return rememberingSize(old.id(), old.size()).replacing(old.sized(resized.size(), resized.heightMode()));
        } else if (event instanceof WidgetRemoved removed) {
            return rememberingSize(removed.widget(), null).without(removed.widget());
        } else if (event instanceof Decision decision) {
            return replacing(widget(decision.widget())
                    .decided(event instanceof WidgetGranted ? Widget.Grant.GRANTED : Widget.Grant.REJECTED));
        } else if (event instanceof DashboardEvent.WidgetGrantRevoked revoked) {
            return replacing(widget(revoked.widget()).decided(Widget.Grant.REJECTED));
        } else if (event instanceof DashboardEvent.WidgetRejectionWithdrawn withdrawn) {
            return replacing(widget(withdrawn.widget()).decided(Widget.Grant.PENDING));
        }
        return new Dashboard(
                sessionKey, revision, tabs, widgets, ((PresentationChosen) event).presentation(), sizesBeforeResize);
    }

    public Optional<Widget> find(String name) {
        return widgets.stream().filter(widget -> widget.id().equals(name)).findFirst();
    }

    public Widget widget(String name) {
        return find(name)
                .orElseThrow(() -> new Refusal(
                        Refusal.Reason.WIDGET_NOT_FOUND, "There is no widget " + name + " on this dashboard."));
    }

    public List<String> tabIds() {
        return tabs.stream().map(Tab::tabId).toList();
    }

    public Tab tab(String tabId) {
        return tabs.stream()
                .filter(tab -> tab.tabId().equals(tabId))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Refusal.Reason.TAB_NOT_FOUND, "There is no tab " + tabId + ". The tabs are " + tabIds() + "."));
    }

    public List<Widget> widgetsOn(String tabId) {
        return widgets.stream().filter(widget -> widget.tabId().equals(tabId)).toList();
    }

    public int positionOf(Widget widget) {
        return widgetsOn(widget.tabId()).indexOf(widget);
    }

    public Dashboard without(String name) {
        return with(tabs, Values.without(widgets, widget -> widget.id().equals(name)));
    }

    private List<Tab> tabsBut(String tabId) {
        return Values.without(tabs, tab -> tab.tabId().equals(tabId));
    }

    private Dashboard replacing(Widget changed) {
        return placing(changed, positionOf(widget(changed.id())));
    }

    private Dashboard placing(Widget widget, int position) {
        Dashboard rest = without(widget.id());
        List<Widget> neighbours = rest.widgetsOn(widget.tabId());
        return with(
                tabs,
                inserted(
                        rest.widgets,
                        position < neighbours.size()
                                ? rest.widgets.indexOf(neighbours.get(position))
                                : rest.widgets.size(),
                        widget));
    }

    private static <T> List<T> inserted(List<T> items, int index, T item) {
        List<T> longer = new ArrayList<>(items);
        longer.add(index, item);
        return List.copyOf(longer);
    }

    private Dashboard with(List<Tab> newTabs, List<Widget> newWidgets) {
        return new Dashboard(sessionKey, revision, newTabs, newWidgets, defaultPresentation, sizesBeforeResize);
    }

    private Dashboard rememberingSize(String name, Widget.@Nullable Size size) {
        Map<String, Widget.Size> sizes = new TreeMap<>(sizesBeforeResize);
        sizes.compute(name, (key, known) -> size == null ? null : Values.or(known, size));
        return new Dashboard(
                sessionKey, revision, tabs, widgets, defaultPresentation, Collections.unmodifiableMap(sizes));
    }
}

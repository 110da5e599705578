package dev.workboard.command.dashboard;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.session.SessionTarget;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Values;
import dev.workboard.domain.dashboard.Capabilities;
import dev.workboard.domain.dashboard.Content;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.domain.dashboard.DashboardEvent;
import dev.workboard.domain.dashboard.Tab;
import dev.workboard.domain.dashboard.Widget;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Puts a widget on a dashboard, or replaces the one of that name.
 *
 * @param html the bytes, if the content is a page
 * @param askOnChange whether a grant is only for the very bytes that were approved
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record PutWidget(
        SessionTarget target,
        String name,
        Content content,
        byte @Nullable [] html,
        Capabilities declared,
        Display display,
        boolean askOnChange)
        implements Command<Dashboard> {
    private static final int MOST_WIDGETS = 48;
    private static final Tab FIRST_TAB = new Tab("main", "Main", Tab.Dock.RIGHT);

    /** How and where the widget is shown. What is left out stays as it was. */
    public record Display(
            @Nullable String title,
            @Nullable String presentation,
            Widget.@Nullable HeightMode heightMode,
            @Nullable String tabId,
            Widget.@Nullable Size size,
            @Nullable String after) {
        public static Display titled(String title) {
            return new Display(title, null, null, null, null, null);
        }
    }

    @Override
    public Dashboard run(Call call) {
        Dashboard dashboard = Dashboards.of(call, target);
        List<DashboardEvent> events = new ArrayList<>();
        if (dashboard.tabs().isEmpty()) {
            events.add(new DashboardEvent.TabCreated(FIRST_TAB));
            dashboard = dashboard.after(events.get(0));
        }
        String instance = call.newId().replace("-", "");
        Optional<Widget> stored = dashboard.find(name);
        if (stored.isEmpty() && dashboard.widgets().size() >= MOST_WIDGETS) {
            throw new Refusal(
                    Refusal.Reason.TOO_MANY_WIDGETS,
                    "A dashboard holds at most " + MOST_WIDGETS + " widgets. Remove one first.");
        }
        Widget old = stored.orElse(new Widget(
                name,
                dashboard.tabs().get(0).tabId(),
                null,
                content,
                Capabilities.NONE,
                Widget.Grant.NONE,
                0,
                instance,
                Widget.Size.USUAL,
                null,
                null));
        requireSameKind(old.content());
        String tab = requireNonNullElse(display.tabId, old.tabId());
        boolean staysPut = stored.isPresent() && display.tabId == null && display.after == null;
        events.add(new DashboardEvent.WidgetPut(
                new Widget(
                        name,
                        tab,
                        Values.or(display.title, old.title()),
                        content,
                        declared,
                        grantAfter(old),
                        old.revision() + 1,
                        content.pluginKind() != null ? old.instanceId() : instance,
                        sizeAfter(call, dashboard, old),
                        Values.or(display.presentation, old.presentation()),
                        Values.or(display.heightMode, old.heightMode())),
                staysPut ? dashboard.positionOf(old) : LayoutStep.placeOn(dashboard, tab, name, display.after)));
        if (html != null) {
            call.putBlob(html);
        }
        return Dashboards.write(call, target, events);
    }

    /** An agent sends its size again with each update. Only a new one undoes a resize. */
    private Widget.Size sizeAfter(Call call, Dashboard dashboard, Widget old) {
        boolean repeated = call.actor().type() == Actor.Type.AGENT
                && Objects.equals(display.size, dashboard.sizesBeforeResize().get(name));
        return display.size == null || repeated ? old.size() : display.size;
    }

    private void requireSameKind(Content old) {
        if (!old.kind().equals(content.kind()) || !Objects.equals(old.pluginKind(), content.pluginKind())) {
            throw new Refusal(
                    Refusal.Reason.WIDGET_KIND_PERMANENT,
                    "The widget " + name + " is of the kind " + requireNonNullElse(old.pluginKind(), old.kind())
                            + ". Remove it first, or choose another name.");
        }
        if (content.pluginKind() != null && !declared.equals(Capabilities.NONE)) {
            throw new Refusal(
                    Refusal.Reason.CAPABILITIES_NOT_ALLOWED,
                    "A plugin widget is drawn by the page itself, and declares no capabilities.");
        }
    }

    /**
     * Keeps an earlier grant only if the widget asks for no more than before and has the same source. Otherwise it
     * awaits a new decision.
     */
    private Widget.Grant grantAfter(Widget old) {
        if (declared.equals(Capabilities.NONE)) {
            return Widget.Grant.NONE;
        }
        boolean sameSource = askOnChange
                ? content.equals(old.content())
                : Objects.equals(serverOf(content), serverOf(old.content()));
        return sameSource && declared.within(old.granted()) ? Widget.Grant.GRANTED : Widget.Grant.PENDING;
    }

    private static @Nullable String serverOf(Content content) {
        return content.app() == null ? null : content.app().serverName();
    }
}

package dev.workboard.protocol.dashboard;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.dashboards.ContentSecurityPolicy;
import dev.workboard.dashboards.FrameUrls;
import dev.workboard.dashboards.Tickets;
import dev.workboard.dashboards.WidgetHost;
import dev.workboard.domain.dashboard.Capabilities;
import dev.workboard.domain.dashboard.Content;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.domain.dashboard.Tab;
import dev.workboard.domain.dashboard.Widget;
import dev.workboard.log.Erasure;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A dashboard in the protocol's shape. */
record DashboardView(
        String sessionKey,
        long revision,
        List<TabView> tabs,
        List<WidgetView> widgets,
        Dashboard.Presentation defaultPresentation,
        @Nullable String resolvedWidgetName) {

    record TabView(@JsonUnwrapped Tab tab, int position) {}

    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    record Declared(List<String> netOrigins, List<String> tools) {}

    /** What a client needs to load a widget's page and run it in the sandbox. */
    record Frame(
            String frameUrl,
            String viewTicket,
            long viewTicketTtlMs,
            String viewGeneration,
            @JsonUnwrapped WidgetHost.SandboxAddress sandbox) {}

    record WidgetView(
            String name,
            String tabId,
            @Nullable String title,
            String contentKind,
            String contentOwner,
            @Nullable String pluginKind,
            @JsonRawValue @Nullable String props,
            Content.@Nullable App descriptor,
            int sizeW,
            int sizeH,
            int position,
            Widget.Grant grantState,
            long revision,
            String instanceId,
            @Nullable String presentation,
            Widget.@Nullable HeightMode heightMode,
            @Nullable Declared declared,
            @Nullable List<String> declaredSummary,
            @JsonUnwrapped @Nullable Frame frame) {}

    /** Returns the dashboard without tickets, which is how a write answers. */
    static DashboardView of(Dashboard dashboard) {
        return of(dashboard, widget -> null);
    }

    static DashboardView withTickets(Dashboard dashboard, WidgetHost host, long now) {
        return of(dashboard, widget -> {
            if (!widget.runs()) {
                return null;
            }
            String ticket = host.tickets().issue(Tickets.Use.FRAME, dashboard.sessionKey(), widget, now);
            return new Frame(
                    FrameUrls.frameUrl(dashboard.sessionKey(), widget.id(), ticket),
                    ticket,
                    Tickets.Use.FRAME.lastsMs,
                    widget.instanceId(),
                    host.sandbox(ContentSecurityPolicy.of(widget.granted())));
        });
    }

    DashboardView resolving(String name) {
        return new DashboardView(sessionKey, revision, tabs, widgets, defaultPresentation, name);
    }

    private static DashboardView of(Dashboard dashboard, Function<Widget, @Nullable Frame> frame) {
        return new DashboardView(
                dashboard.sessionKey(),
                dashboard.revision(),
                dashboard.tabs().stream()
                        .map(tab -> new TabView(tab, dashboard.tabs().indexOf(tab)))
                        .toList(),
                dashboard.tabIds().stream()
                        .flatMap(tab -> dashboard.widgetsOn(tab).stream())
                        .map(widget -> view(widget, dashboard.positionOf(widget), frame.apply(widget)))
                        .toList(),
                dashboard.defaultPresentation(),
                null);
    }

    private static WidgetView view(Widget widget, int position, @Nullable Frame frame) {
        Content content = widget.content();
        boolean declares = !widget.declared().equals(Capabilities.NONE);
        return new WidgetView(
                widget.id(),
                widget.tabId(),
                widget.title(),
                content.kind(),
                content.kind(),
                content.pluginKind(),
                Erasure.REDACTED.equals(content.props()) ? null : content.props(),
                content.app(),
                widget.size().width(),
                widget.size().height(),
                position,
                widget.grant(),
                widget.revision(),
                widget.instanceId(),
                widget.presentation(),
                widget.heightMode(),
                declares
                        ? new Declared(
                                widget.declared().netOrigins(),
                                widget.declared().tools())
                        : null,
                declares ? WidgetPermissions.inWords(widget) : null,
                frame);
    }
}

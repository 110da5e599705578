package dev.workboard.protocol.dashboard;

import static dev.workboard.protocol.dashboard.WidgetParams.AFTER;
import static dev.workboard.protocol.dashboard.WidgetParams.CAPABILITIES;
import static dev.workboard.protocol.dashboard.WidgetParams.CONTENT;
import static dev.workboard.protocol.dashboard.WidgetParams.NAME;
import static dev.workboard.protocol.dashboard.WidgetParams.PLUGIN_KIND;
import static dev.workboard.protocol.dashboard.WidgetParams.PROPS;
import static dev.workboard.protocol.dashboard.WidgetParams.SIZE;
import static dev.workboard.protocol.dashboard.WidgetParams.TAB_ID;
import static dev.workboard.protocol.dashboard.WidgetParams.TITLE;
import static dev.workboard.protocol.param.Signature.needing;
import static dev.workboard.protocol.param.Signature.taking;
import static dev.workboard.protocol.session.SessionParams.OWN_SESSION;
import static dev.workboard.protocol.session.SessionParams.target;

import dev.workboard.command.dashboard.ArrangeDashboard;
import dev.workboard.command.dashboard.LayoutStep;
import dev.workboard.command.dashboard.PutWidget;
import dev.workboard.command.dashboard.ShowWidget;
import dev.workboard.dashboards.FrameUrls;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.dashboard.Capabilities;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.domain.dashboard.Tab;
import dev.workboard.domain.dashboard.Widget;
import dev.workboard.node.cluster.Broadcaster;
import dev.workboard.node.config.Settings;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.ExactParams;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tools with which an agent shows widgets and arranges its dashboard. None of them can grant anything. */
public final class DashboardTools implements OperationGroup {
    private static final Param<String> ACTION = ExactParams.oneOf(
            "action",
            Stream.concat(
                            Stream.of(
                                    "read",
                                    "widget_put",
                                    "set_chat_dock",
                                    "set_presentation",
                                    "set_default_presentation"),
                            LayoutParams.KINDS.stream())
                    .toList(),
            "");
    private static final Param<Tab.Dock> DOCK = Params.choice("dock", Tab.Dock.class, "For set_chat_dock.");
    private static final Param<Dashboard.Presentation> VIEW =
            Params.choice("presentation", Dashboard.Presentation.class, "With the chat beside it, or alone.");

    private static final Param<String> SHOWN_TITLE = Params.text("title", 1000, "");
    private static final Param<byte[]> CODE = Params.text(
                    "widget_code", 256 * 1024, "An HTML fragment or SVG, with its styles and scripts inline.")
            .map(WidgetParams::page);
    private static final Param<Boolean> PIN =
            Params.flag("pin", "Put it on the dashboard. Otherwise it shows only in the conversation.");
    private static final Param<String> TAB = WidgetParams.tabId("tab");
    private static final Param<String> FRAME = WidgetParams.frame("frame");
    private static final Param<Args> PRESENTATION = Params.object("presentation", taking(FRAME), "");

    private record CanvasRef(
            String id, String url, @Nullable String boardWidgetName) {}

    private record ShowWidgetAnswer(
            String kind,
            Widget.@Nullable Grant capabilityState,
            Map<String, String> presentation,
            CanvasRef view,
            String text) {}

    private final Settings settings;
    private final DashboardOperations dashboards;
    private final Broadcaster broadcaster;

    public DashboardTools(Settings settings, DashboardOperations dashboards, Broadcaster broadcaster) {
        this.settings = settings;
        this.dashboards = dashboards;
        this.broadcaster = broadcaster;
    }

    public static void declare(Declarations<DashboardTools> all) {
        all.write(
                        needing(ACTION)
                                .and(LayoutParams.FIELDS)
                                .and(PLUGIN_KIND, PROPS, CONTENT, CAPABILITIES, SIZE, DOCK, VIEW, OWN_SESSION),
                        DashboardTools::act)
                .destructive()
                .answering(Answer.of(DashboardView.class)
                        .or(Answer.with("ok", Boolean.class).and("delivered", Long.class))
                        .or(Answer.with("status", String.class).and("message", String.class)))
                .plainTool(
                        "dashboard",
                        "Read or arrange your session's dashboard, which people watch. Read it first for the names of its tabs and widgets. "
                                + "widget_put pins a live view of cards (pluginKind) or an MCP app (content); for HTML of your own use show_widget. focus_tab, set_chat_dock and set_presentation only steer the pages that are open.");
        all.write(
                        needing(SHOWN_TITLE, CODE)
                                .and(PIN, NAME, TAB, SIZE, AFTER, PRESENTATION, CAPABILITIES, OWN_SESSION),
                        DashboardTools::show)
                .answering(ShowWidgetAnswer.class)
                .plainTool(
                        "show_widget",
                        "Show people a chart, table or small app. The same name or title replaces a pinned widget. It runs in a sandbox with no network, so inline all that it needs. "
                                + "Its script can use openclaw.data.read(id, params), openclaw.action.run(id, params) and openclaw.cron.trigger(jobId) once a person has allowed those capabilities; and always openclaw.state.emit(payload) and, on a click, openclaw.prompt.send(text), which reach you through session_inbox. "
                                + "Style it with the CSS variables --text, --muted, --accent, --border, --ok, --warn and --danger, and the classes card, metric, badge, row and muted.");
    }

    private CompletableFuture<?> act(Invocation call) {
        String action = call.require(ACTION);
        return switch (action) {
            case "read" -> dashboards.read(call);
            case "widget_put" -> put(call);
            case LayoutParams.FOCUS_TAB -> steer(call, Map.of("kind", action, "tabId", call.require(TAB_ID)));
            case "set_chat_dock" -> steer(call, Map.of("kind", action, "dock", call.require(DOCK)));
            case "set_presentation" ->
                steer(
                        call,
                        Map.of(
                                "kind",
                                "set_chat_dock",
                                "dock",
                                call.require(VIEW) == Dashboard.Presentation.SPLIT ? Tab.Dock.RIGHT : Tab.Dock.HIDDEN));
            case "set_default_presentation" ->
                arrange(call, LayoutStep.present(call.require(VIEW)))
                        .thenApply(dashboard -> Map.of(
                                "ok",
                                true,
                                "sessionKey",
                                dashboard.sessionKey(),
                                "defaultPresentation",
                                dashboard.defaultPresentation()));
            default -> arrange(call, LayoutParams.of(action, call.args())).thenApply(DashboardView::of);
        };
    }

    private static CompletableFuture<Dashboard> arrange(Invocation call, LayoutStep step) {
        return call.send(new ArrangeDashboard(target(call), List.of(step)));
    }

    private CompletableFuture<?> steer(Invocation call, Map<String, Object> command) {
        return dashboards
                .steer(call, command)
                .thenApply(delivered -> delivered == 0
                        ? Map.of("status", "unavailable", "message", "Nobody has a page open.")
                        : Map.of("ok", true, "delivered", delivered));
    }

    private CompletableFuture<?> put(Invocation call) {
        WidgetParams.Source source =
                call.args().has(CONTENT) ? call.require(CONTENT) : WidgetParams.Source.plugin(call.args());
        if (source.html() != null) {
            throw new Refusal(Refusal.Reason.UNKNOWN_PARAMETER, "widget_put takes no HTML. Use show_widget with pin.");
        }
        return dashboards.put(
                call,
                source,
                call.get(CAPABILITIES, Capabilities.NONE),
                new PutWidget.Display(call.get(TITLE), null, null, call.get(TAB_ID), call.get(SIZE), call.get(AFTER)));
    }

    private CompletableFuture<?> show(Invocation call) {
        String title = call.require(SHOWN_TITLE);
        Capabilities declared = call.get(CAPABILITIES, Capabilities.NONE);
        boolean pinned = call.get(PIN, false);
        if (!pinned && !declared.equals(Capabilities.NONE)) {
            throw new Refusal(
                    Refusal.Reason.CAPABILITIES_NOT_ALLOWED,
                    "Only a pinned widget can have capabilities. Set pin, or leave them out.");
        }
        String frame = Optional.ofNullable(call.get(PRESENTATION))
                .map(presentation -> presentation.get(FRAME))
                .orElse(null);
        PutWidget.Display look = new PutWidget.Display(
                Text.cut(title, Widget.TITLE_LIMIT), frame, null, call.get(TAB), call.get(SIZE), call.get(AFTER));
        ShowWidget.Pin pin = pinned
                ? new ShowWidget.Pin(
                        call.get(NAME), declared, look, settings.dashboards().asksOnChange())
                : null;
        return call.send(new ShowWidget(target(call), title, call.require(CODE), pin))
                .thenApply(shown -> {
                    broadcaster.chatChanged(shown.canvas().sessionKey());
                    Widget widget = shown.pinned();
                    return new ShowWidgetAnswer(
                            "canvas",
                            widget == null ? null : widget.grant(),
                            Map.of("target", "assistant_message", "title", title, "sandbox", "scripts"),
                            new CanvasRef(
                                    shown.canvas().id(),
                                    FrameUrls.canvasUrl(shown.canvas()),
                                    widget == null ? null : widget.id()),
                            widget == null
                                    ? "The widget shows in the conversation."
                                    : "Pinned as " + widget.id() + "."
                                            + (widget.grant() == Widget.Grant.PENDING
                                                    ? " It runs once a person has allowed its capabilities."
                                                    : ""));
                });
    }
}

package dev.workboard.protocol.dashboard;

import static dev.workboard.protocol.param.Signature.needing;
import static dev.workboard.protocol.session.SessionParams.AGENT_ID;
import static dev.workboard.protocol.session.SessionParams.SESSION_KEY;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.command.session.SessionTarget;
import dev.workboard.dashboards.Tickets;
import dev.workboard.dashboards.WidgetHost;
import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.access.Scope;
import dev.workboard.domain.dashboard.Widget;
import dev.workboard.domain.session.Message;
import dev.workboard.openclaw.GatewayLink;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.ExactParams;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.session.SessionParams;
import dev.workboard.query.dashboard.ReadCanvas;
import dev.workboard.query.dashboard.ReadDashboard;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/**
 * The operations that the web UI calls on a widget's behalf. Each is checked against the widget's present grant, and
 * against the viewer's own scopes.
 */
public final class BridgeOperations implements OperationGroup {
    private static final int NOTICE_LIMIT = 500;
    private static final Param<String> TICKET = Params.text("ticket", 4096, "From `board.get`.");
    private static final Param<String> WIDGET = Params.text("widget", 64, "With `sessionKey`, in place of a ticket.");
    private static final Param<String> CANVAS_ID =
            Params.text("canvasId", 64, "In place of a ticket, for a widget that is only in a conversation.");
    private static final Param<JsonNode> PAYLOAD = ExactParams.json("payload", WidgetParams.JSON_LIMIT, "");
    private static final Param<JsonNode> PARAMS = ExactParams.jsonObject("params", WidgetParams.JSON_LIMIT, "");
    private static final Param<String> BINDING_ID = Params.text("bindingId", 269, "");
    private static final Param<String> ACTION = Params.text("action", 269, "");
    private static final Param<String> JOB_ID = Params.text("jobId", 256, "For `cron.trigger`.");

    public record Sender(String sessionKey, String widget) {}

    private final WidgetHost widgets;
    private final ChatOperations chat;
    private final GatewayLink link;

    public BridgeOperations(WidgetHost widgets, ChatOperations chat, GatewayLink link) {
        this.widgets = widgets;
        this.chat = chat;
        this.link = link;
    }

    public static void declare(Declarations<BridgeOperations> all) {
        all.write(needing(PAYLOAD).and(TICKET, SESSION_KEY, AGENT_ID, WIDGET, CANVAS_ID), BridgeOperations::notice)
                .strict()
                .usingLink()
                .answering(Answer.with("ok", Boolean.class).and("appended", Boolean.class))
                .gatewayMethod("board.event", "`{ok, appended}`. Leaves a silent notice for the session's agent.");
        all.read(
                        needing(TICKET),
                        (group, call) -> group.ticketedWidget(call)
                                .thenApply(sender -> Map.of(
                                        "confirmationRequired",
                                        !sender.widget().granted().tools().contains(WidgetPermissions.PROMPT))))
                .strict()
                .answering(Answer.with("confirmationRequired", Boolean.class))
                .gatewayMethod(
                        "board.prompt.authorize",
                        "`{confirmationRequired}`: whether a person must confirm the widget's prompt.");
        all.read(
                        needing(TICKET, BINDING_ID).and(PARAMS),
                        (group, call) -> group.ticketedWidget(call)
                                .thenCompose(sender -> use(call, sender.widget(), Scope.READ, call.args(), BINDING_ID)))
                .strict()
                .answering(Answer.ANY)
                .gatewayMethod("board.data.read", "The answer of a granted binding.");
        all.write(
                        needing(TICKET, ACTION).and(PARAMS, JOB_ID),
                        (group, call) ->
                                group.ticketedWidget(call).thenCompose(sender -> group.act(call, sender.widget())))
                .strict()
                .usingLink()
                .answering(Answer.ANY)
                .gatewayMethod("board.action", "The answer of a granted verb.");
    }

    private CompletableFuture<Tickets.SessionWidget> ticketedWidget(Invocation call) {
        return widgets.tickets().require(Tickets.Use.FRAME, call.require(TICKET));
    }

    private CompletableFuture<Sender> sender(Invocation call) {
        if (call.args().has(TICKET)) {
            return ticketedWidget(call)
                    .thenApply(found ->
                            new Sender(found.sessionKey(), found.widget().id()));
        }
        if (call.args().has(CANVAS_ID)) {
            return call.ask(new ReadCanvas(call.require(CANVAS_ID)))
                    .thenApply(found -> found.map(shown -> new Sender(
                                    shown.getKey().sessionKey(), shown.getKey().title()))
                            .orElseThrow(
                                    () -> new Refusal(Refusal.Reason.CONTENT_GONE, "That widget is no longer kept.")));
        }
        String key = SessionParams.target(call).sessionKey();
        return call.ask(new ReadDashboard(key))
                .thenApply(dashboard ->
                        new Sender(key, dashboard.widget(call.require(WIDGET)).id()));
    }

    private CompletableFuture<?> notice(Invocation call) {
        long senders = Stream.of(TICKET, SESSION_KEY, CANVAS_ID)
                .filter(call.args()::has)
                .count();
        if (!call.args().has(PAYLOAD) || senders != 1) {
            throw new Refusal(
                    senders > 1 ? Refusal.Reason.CONFLICTING_PARAMETERS : Refusal.Reason.MISSING_PARAMETER,
                    "Give a payload, and one of a ticket, a canvasId, and a sessionKey with a widget.");
        }
        String payload = call.get(PAYLOAD, NullNode.getInstance()).toString();
        return sender(call)
                .thenCompose(sender -> {
                    String name = sender.widget();
                    if (widgets.isRepeat(sender.sessionKey(), name, payload, call.now())) {
                        return completedFuture(false);
                    }
                    String ending = " on widget " + name;
                    String text = Text.cut("[dashboard] " + payload, NOTICE_LIMIT - ending.length()) + ending;
                    return chat.deliver(
                                    call,
                                    new SessionTarget(sender.sessionKey(), false),
                                    new Message(Message.Kind.NOTICE, text, name, call.now()))
                            .thenApply(where -> true);
                })
                .thenApply(appended -> Map.of("ok", true, "appended", appended));
    }

    private CompletableFuture<?> act(Invocation call, Widget widget) {
        switch (call.require(ACTION)) {
            case WidgetPermissions.CRON -> {
                WidgetPermissions.requireGrant(widget, WidgetPermissions.CRON + ":" + call.require(JOB_ID));
                return link.chat().runJob(call.require(JOB_ID));
            }
            case WidgetPermissions.REFRESH -> {
                WidgetPermissions.requireGrant(widget, WidgetPermissions.REFRESH);
                return use(
                        call,
                        widget,
                        Scope.READ,
                        new Args(call.require(PARAMS), needing(BINDING_ID).and(PARAMS)).strictly(),
                        BINDING_ID);
            }
            default -> {
                return use(call, widget, Scope.WRITE, call.args(), ACTION);
            }
        }
    }

    private static CompletableFuture<?> use(Invocation call, Widget widget, Scope scope, Args given, Param<String> id) {
        WidgetPermissions.Permission permission = WidgetPermissions.granted(widget, scope, given.require(id));
        JsonNode params = given.get(PARAMS, Json.MAPPER.createObjectNode());
        new Args(params, permission.params())
                .strictly()
                .requireIfPresent(CommonParams.BOARD_FILTER); // a blank one must not mean all boards
        return call.catalog().call(permission.method(), call.caller(), params);
    }
}

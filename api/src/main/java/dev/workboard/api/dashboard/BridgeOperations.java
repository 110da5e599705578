package dev.workboard.api.dashboard;

import static dev.workboard.api.param.Signature.needing;
import static dev.workboard.api.session.SessionParams.AGENT_ID;
import static dev.workboard.api.session.SessionParams.SESSION_KEY;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.api.catalog.Catalog;
import dev.workboard.api.catalog.Common;
import dev.workboard.api.catalog.Declarations;
import dev.workboard.api.catalog.Invocation;
import dev.workboard.api.param.Args;
import dev.workboard.api.param.ExactParams;
import dev.workboard.api.param.Param;
import dev.workboard.api.param.Params;
import dev.workboard.api.session.SessionParams;
import dev.workboard.command.session.SessionTarget;
import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.access.Scope;
import dev.workboard.domain.dashboard.Widget;
import dev.workboard.domain.session.Message;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/** What a page does on a widget's behalf. Each call is checked against the grant as it is now, and the viewer's own scopes. */
public final class BridgeOperations {
    private static final int NOTICE_LIMIT = 500;
    private static final Param<String> TICKET = Params.text("ticket", 4096, "From `board.get`.");
    private static final Param<String> WIDGET = Params.text("widget", 64, "With `sessionKey`, in place of a ticket.");
    private static final Param<JsonNode> PAYLOAD = ExactParams.json("payload", WidgetParams.JSON_LIMIT, "");
    private static final Param<JsonNode> PARAMS = ExactParams.jsonObject("params", WidgetParams.JSON_LIMIT, "");
    private static final Param<String> BINDING_ID = Params.text("bindingId", 269, "");
    private static final Param<String> ACTION = Params.text("action", 269, "");
    private static final Param<String> JOB_ID = Params.text("jobId", 256, "For `cron.trigger`.");

    private BridgeOperations() {}

    public static void declare(Declarations all) {
        all.write(needing(PAYLOAD).and(TICKET, SESSION_KEY, AGENT_ID, WIDGET), BridgeOperations::notice)
                .strict()
                .usingLink()
                .gatewayMethod("board.event", "`{ok, appended}`. Leaves a silent notice for the session's agent.");
        all.read(
                        needing(TICKET),
                        call -> holder(call)
                                .thenApply(holder -> Map.of(
                                        "confirmationRequired",
                                        !holder.widget().granted().tools().contains(Reach.PROMPT))))
                .strict()
                .gatewayMethod(
                        "board.prompt.authorize",
                        "`{confirmationRequired}`: whether a person must confirm the widget's prompt.");
        all.read(
                        needing(TICKET, BINDING_ID).and(PARAMS),
                        call -> holder(call)
                                .thenCompose(holder -> use(call, holder.widget(), Scope.READ, call.args(), BINDING_ID)))
                .strict()
                .gatewayMethod("board.data.read", "The answer of a granted binding.");
        all.write(
                        needing(TICKET, ACTION).and(PARAMS, JOB_ID),
                        call -> holder(call).thenCompose(holder -> act(call, holder.widget())))
                .strict()
                .usingLink()
                .gatewayMethod("board.action", "The answer of a granted verb.");
    }

    private static CompletableFuture<Tickets.Holder> holder(Invocation call) {
        String ticket = call.require(TICKET);
        return call.ask(views -> call.services().widgets().tickets.require(Tickets.Use.FRAME, ticket, views));
    }

    private static CompletableFuture<?> notice(Invocation call) {
        if (!call.args().has(PAYLOAD) || call.args().has(TICKET) == call.args().has(SESSION_KEY)) {
            throw Refusal.invalid("Give a payload, and either a ticket or a sessionKey with a widget.");
        }
        String payload = call.get(PAYLOAD, NullNode.getInstance()).toString();
        CompletableFuture<Tickets.Holder> from = call.args().has(TICKET)
                ? holder(call)
                : call.ask(views -> {
                    String key = SessionParams.target(call).sessionKey();
                    return new Tickets.Holder(key, views.dashboard(key).widget(call.require(WIDGET)));
                });
        return from.thenCompose(holder -> {
                    String name = holder.widget().id();
                    if (!call.services().widgets().isNews(holder.sessionKey(), name, payload, call.now())) {
                        return completedFuture(false);
                    }
                    String ending = " on widget " + name;
                    String text = Text.cut("[dashboard] " + payload, NOTICE_LIMIT - ending.length()) + ending;
                    return ChatOperations.deliver(
                                    call,
                                    new SessionTarget(holder.sessionKey(), false),
                                    new Message(Message.Kind.NOTICE, text, name, call.now()))
                            .thenApply(where -> true);
                })
                .thenApply(appended -> Map.of("ok", true, "appended", appended));
    }

    private static CompletableFuture<?> act(Invocation call, Widget widget) {
        switch (call.require(ACTION)) {
            case Reach.CRON -> {
                Reach.requireGrant(widget, Reach.CRON + ":" + call.require(JOB_ID));
                return call.services().link().chat().runJob(call.require(JOB_ID));
            }
            case Reach.REFRESH -> {
                Reach.requireGrant(widget, Reach.REFRESH);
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
        Reach.Entry entry = Reach.granted(widget, scope, given.require(id));
        JsonNode params = given.get(PARAMS, Json.MAPPER.createObjectNode());
        new Args(params, entry.params())
                .strictly()
                .requireIfPresent(Common.BOARD_FILTER); // a blank one must not mean all boards
        return new Catalog(call.services()).call(entry.method(), call.caller(), params);
    }
}

package dev.workboard.api.dashboard;

import static dev.workboard.api.param.Signature.needing;
import static dev.workboard.api.param.Signature.taking;
import static dev.workboard.api.session.SessionParams.ON_SESSION;
import static dev.workboard.api.session.SessionParams.OWN_SESSION;
import static dev.workboard.api.session.SessionParams.target;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.api.catalog.Declarations;
import dev.workboard.api.catalog.Invocation;
import dev.workboard.api.link.GatewayChat;
import dev.workboard.api.param.Param;
import dev.workboard.api.param.Params;
import dev.workboard.api.session.SessionParams;
import dev.workboard.command.session.Inboxes;
import dev.workboard.command.session.SessionTarget;
import dev.workboard.domain.dashboard.Capabilities;
import dev.workboard.domain.session.Message;
import dev.workboard.table.SideTables;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The conversation beside a dashboard: on the linked Gateway if that has the agent, and otherwise the session's inbox. */
public final class ChatOperations {
    private static final String GATEWAY = "gateway";
    private static final String INBOX = "inbox";
    private static final Param<String> TEXT = Params.text("text", 16_000, "");
    private static final Param<String> WIDGET = Params.text("widget", 64, "The widget that it comes from.");

    private record Waiting(@JsonUnwrapped Message message, boolean taken) {}

    private record Shown(
            String id,
            String title,
            long at,
            String url,
            @JsonUnwrapped WidgetHost.Sandbox sandbox) {}

    private record Conversation(
            String source, List<GatewayChat.Turn> transcript, List<Waiting> inbox, List<Shown> widgets) {}

    private ChatOperations() {}

    public static void declare(Declarations all) {
        all.read(ON_SESSION, ChatOperations::history)
                .strict()
                .usingLink()
                .gatewayMethod(
                        "chat.history",
                        "`{source, transcript, inbox, widgets}`. The source is `gateway` or `inbox`; the widgets are those shown in the conversation.");
        all.write(
                        ON_SESSION.needingToo(TEXT).and(WIDGET),
                        call -> deliver(
                                        call,
                                        target(call),
                                        new Message(
                                                Message.Kind.PROMPT, call.require(TEXT), call.get(WIDGET), call.now()))
                                .thenApply(where -> Map.of("ok", true, "deliveredTo", where)))
                .strict()
                .usingLink()
                .gatewayMethod(
                        "sessions.prompt", "`{ok, deliveredTo}`. Sends a visible message to the session's agent.");
        all.write(needing(SessionParams.KEY).and(SessionParams.AGENT_ID), ChatOperations::reset)
                .usingLink()
                .gatewayMethod(
                        "sessions.reset",
                        "`{ok}`. Starts the conversation anew, here and on the Gateway. The dashboard stays.");
        all.write(
                        taking(OWN_SESSION),
                        call -> call.send(new Inboxes.Take(target(call))).thenApply(messages -> {
                            if (!messages.isEmpty()) {
                                call.services()
                                        .announcer()
                                        .chatChanged(target(call).sessionKey());
                            }
                            return Map.of("messages", messages);
                        }))
                .plainTool(
                        "session_inbox",
                        "Take what people and widgets have left for your session: prompts, which ask for something, and notices, which only say what happened on a widget. Each is given once. Check it when you start, and between steps.");
    }

    /** Returns where it went. A notice that the Gateway will not take is not lost: it waits in the inbox. */
    static CompletableFuture<String> deliver(Invocation call, SessionTarget target, Message message) {
        GatewayChat gateway = call.services().link().chat();
        CompletableFuture<Boolean> sent = gateway.takes(target.sessionKey(), message.kind())
                ? gateway.send(target.sessionKey(), message).thenApply(answer -> true)
                : completedFuture(false);
        return (message.kind() == Message.Kind.NOTICE ? sent.exceptionally(refused -> false) : sent)
                .thenCompose(there -> there
                        ? completedFuture(GATEWAY)
                        : call.send(new Inboxes.Leave(target, message)).thenApply(left -> INBOX))
                .whenComplete((where, failure) -> call.services().announcer().chatChanged(target.sessionKey()));
    }

    private static CompletableFuture<?> history(Invocation call) {
        String key = target(call).sessionKey();
        GatewayChat gateway = call.services().link().chat();
        boolean there = gateway.takes(key, Message.Kind.PROMPT);
        WidgetHost.Sandbox sandbox = call.services().widgets().sandbox(Policy.of(Capabilities.NONE));
        return (there ? gateway.transcript(key) : completedFuture(List.<GatewayChat.Turn>of()))
                .thenCompose(transcript -> call.ask(views -> SideTables.read(
                        views.log(),
                        tables -> new Conversation(
                                there ? GATEWAY : INBOX,
                                transcript,
                                tables.conversations().inbox(key).stream()
                                        .map(letter -> new Waiting(letter.message(), letter.taken()))
                                        .toList(),
                                tables.conversations().canvases(key).stream()
                                        .map(canvas -> new Shown(
                                                canvas.id(),
                                                canvas.title(),
                                                canvas.at(),
                                                FrameRoutes.canvasUrl(canvas),
                                                sandbox))
                                        .toList()))));
    }

    private static CompletableFuture<?> reset(Invocation call) {
        String key = SessionParams.ownKey(call.args(), SessionParams.KEY);
        GatewayChat gateway = call.services().link().chat();
        CompletableFuture<?> there =
                gateway.takes(key, Message.Kind.PROMPT) ? gateway.reset(key) : completedFuture(true);
        return there.thenCompose(done -> call.send("ok", new Inboxes.Clear(key)))
                .whenComplete((done, failure) -> call.services().announcer().chatChanged(key));
    }
}

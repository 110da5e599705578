package dev.workboard.protocol.dashboard;

import static dev.workboard.protocol.param.Signature.needing;
import static dev.workboard.protocol.param.Signature.taking;
import static dev.workboard.protocol.session.SessionParams.ON_SESSION;
import static dev.workboard.protocol.session.SessionParams.OWN_SESSION;
import static dev.workboard.protocol.session.SessionParams.target;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.command.session.Inboxes;
import dev.workboard.command.session.SessionTarget;
import dev.workboard.dashboards.ContentSecurityPolicy;
import dev.workboard.dashboards.FrameUrls;
import dev.workboard.dashboards.WidgetHost;
import dev.workboard.domain.dashboard.Capabilities;
import dev.workboard.domain.session.Message;
import dev.workboard.node.cluster.Broadcaster;
import dev.workboard.openclaw.GatewayChat;
import dev.workboard.openclaw.GatewayLink;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.session.SessionParams;
import dev.workboard.query.dashboard.ReadConversation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The operations on the conversation beside a dashboard. Messages go to the linked Gateway if the agent runs there, and
 * otherwise to the session's inbox.
 */
public final class ChatOperations implements OperationGroup {
    private static final String GATEWAY = "gateway";
    private static final String INBOX = "inbox";
    private static final Param<String> TEXT = Params.text("text", 16_000, "");
    private static final Param<Long> MAX_BYTES = Params.whole(
                    "maxBytes", 0, "Take about this much. If the answer has hasMore, call again.")
            .map(bytes -> bytes == 0 ? null : bytes);
    private static final Param<String> WIDGET = Params.text("widget", 64, "The widget that it comes from.");

    public record ShownWidget(
            String id,
            String title,
            long at,
            String url,
            @JsonUnwrapped WidgetHost.SandboxAddress sandbox) {}

    public record ChatHistory(
            String source,
            List<GatewayChat.Turn> transcript,
            List<ReadConversation.InboxMessage> inbox,
            List<ShownWidget> widgets) {}

    private final GatewayLink link;
    private final Broadcaster broadcaster;
    private final WidgetHost widgets;

    public ChatOperations(GatewayLink link, Broadcaster broadcaster, WidgetHost widgets) {
        this.link = link;
        this.broadcaster = broadcaster;
        this.widgets = widgets;
    }

    public static void declare(Declarations<ChatOperations> all) {
        all.read(ON_SESSION, ChatOperations::history)
                .strict()
                .usingLink()
                .answering(ChatHistory.class)
                .gatewayMethod(
                        "chat.history",
                        "`{source, transcript, inbox, widgets}`. The source is `gateway` or `inbox`; the widgets are those shown in the conversation.");
        all.write(ON_SESSION.needingToo(TEXT).and(WIDGET), ChatOperations::prompt)
                .strict()
                .usingLink()
                .answering(Answer.with("ok", Boolean.class).and("deliveredTo", String.class))
                .gatewayMethod(
                        "sessions.prompt", "`{ok, deliveredTo}`. Sends a visible message to the session's agent.");
        all.write(needing(SessionParams.KEY).and(SessionParams.AGENT_ID), ChatOperations::reset)
                .usingLink()
                .answering(Answer.with("ok", Boolean.class))
                .gatewayMethod(
                        "sessions.reset",
                        "`{ok}`. Starts the conversation anew, here and on the Gateway. The dashboard stays.");
        all.write(taking(OWN_SESSION, MAX_BYTES), ChatOperations::takeInbox)
                .answering(Inboxes.Taken.class)
                .plainTool(
                        "session_inbox",
                        "Take what people and widgets have left for your session: prompts, which ask for something, and notices, which only say what happened on a widget. Each is given once. Check it when you start, and between steps.");
    }

    private CompletableFuture<?> prompt(Invocation call) {
        return deliver(
                        call,
                        target(call),
                        new Message(Message.Kind.PROMPT, call.require(TEXT), call.get(WIDGET), call.now()))
                .thenApply(where -> Map.of("ok", true, "deliveredTo", where));
    }

    private CompletableFuture<?> takeInbox(Invocation call) {
        SessionTarget session = target(call);
        return call.attempt(new Inboxes.Take(session, call.get(MAX_BYTES, Long.MAX_VALUE)), Optional::of)
                .thenApply(taken -> {
                    if (!taken.messages().isEmpty()) {
                        broadcaster.chatChanged(session.sessionKey());
                    }
                    return taken;
                });
    }

    /**
     * Delivers a message, and completes with {@code gateway} or {@code inbox} for where it went. A notice that the
     * Gateway does not take goes to the inbox instead.
     */
    CompletableFuture<String> deliver(Invocation call, SessionTarget target, Message message) {
        GatewayChat gateway = link.chat();
        CompletableFuture<Boolean> sent = gateway.canDeliver(target.sessionKey(), message.kind())
                ? gateway.send(target.sessionKey(), message).thenApply(answer -> true)
                : completedFuture(false);
        return (message.kind() == Message.Kind.NOTICE ? sent.exceptionally(refused -> false) : sent)
                .thenCompose(there -> there
                        ? completedFuture(GATEWAY)
                        : call.send(new Inboxes.Leave(target, message)).thenApply(left -> INBOX))
                .whenComplete((where, failure) -> broadcaster.chatChanged(target.sessionKey()));
    }

    private CompletableFuture<?> history(Invocation call) {
        String key = target(call).sessionKey();
        GatewayChat gateway = link.chat();
        boolean there = gateway.canDeliver(key, Message.Kind.PROMPT);
        WidgetHost.SandboxAddress sandbox = widgets.sandbox(ContentSecurityPolicy.of(Capabilities.NONE));
        return (there ? gateway.transcript(key) : completedFuture(List.<GatewayChat.Turn>of()))
                .thenCompose(transcript -> call.ask(new ReadConversation(key))
                        .thenApply(kept -> new ChatHistory(
                                there ? GATEWAY : INBOX,
                                transcript,
                                kept.inbox(),
                                kept.canvases().stream()
                                        .map(canvas -> new ShownWidget(
                                                canvas.id(),
                                                canvas.title(),
                                                canvas.at(),
                                                FrameUrls.canvasUrl(canvas),
                                                sandbox))
                                        .toList())));
    }

    private CompletableFuture<?> reset(Invocation call) {
        String key = SessionParams.ownKey(call.args(), SessionParams.KEY);
        GatewayChat gateway = link.chat();
        CompletableFuture<?> there =
                gateway.canDeliver(key, Message.Kind.PROMPT) ? gateway.reset(key) : completedFuture(true);
        return there.thenCompose(done -> call.send("ok", new Inboxes.Clear(key)))
                .whenComplete((done, failure) -> broadcaster.chatChanged(key));
    }
}

package dev.workboard.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.Notification;
import dev.workboard.domain.card.PlanEvent;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.log.Entry;
import dev.workboard.log.LogTables;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One message for endpoints. Its {@code id} is the same at every try, on every node. */
record WebhookMessage(String id, String type, long at, Data data) {
    /** Beside the card, only what suits the type is set. */
    record Data(
            CardId cardId,
            BoardId boardId,
            String title,
            String url,
            Status status,
            @Nullable Status from,
            @Nullable String agentId,
            @Nullable String question,
            @Nullable List<String> options,
            @Nullable String reason,
            @Nullable String summary,
            @Nullable String commit) {}

    /** Returns the types of message that an event may be. Whether it is, its card's state decides. */
    static List<String> typesOf(DomainEvent event) {
        if (event instanceof PlanEvent.CardMoved moved) {
            return moved.from() == moved.to()
                    ? List.of()
                    : switch (moved.to()) {
                        case REVIEW -> List.of("card.moved", "card.review");
                        case BLOCKED -> List.of("card.moved", "card.blocked");
                        case DONE -> List.of("card.moved", "card.done");
                        default -> List.of("card.moved");
                    };
        }
        if (event instanceof WorkEvent.AlertRaised alert) {
            return List.of(alert.kind() == Notification.Kind.BUDGET ? "budget.spent" : "agent.paused");
        }
        return List.of(
                event instanceof PlanEvent.CardCreated
                        ? "card.created"
                        : event instanceof WorkEvent.QuestionAsked ? "card.question" : "card.review");
    }

    /** Reads the message from the log, with the card as that call left it. So text that has been redacted meanwhile is not sent. */
    static Optional<WebhookMessage> read(LogTables log, long position, String type, String pageUrl) {
        Entry entry = log.at(position).orElseThrow();
        Card card = log.stateAt(Card.STREAM, entry.envelope().stream(), log.callEnd(position));
        return card == null || !holds(type, entry.event(), card)
                ? Optional.empty()
                : Optional.of(new WebhookMessage(
                        "msg_" + position + "_" + type.replace('.', '_') + "_"
                                + SessionKey.part(card.id().value()).replace('.', '_'),
                        type,
                        entry.envelope().at(),
                        data(type, entry.event(), card, pageUrl)));
    }

    /** A card that only passes through a status gives no message, and a change at the gate gives one only when it awaits its review. */
    private static boolean holds(String type, DomainEvent event, Card card) {
        return switch (type) {
            case "card.review" ->
                card.status() == Status.REVIEW && (event instanceof GateEvent.ReviewAwaited || !card.atGate());
            case "card.blocked" ->
                card.status() == Status.BLOCKED && card.runs().question() == null;
            default -> true;
        };
    }

    private static Data data(String type, DomainEvent event, Card card, String pageUrl) {
        PlanEvent.CardMoved moved = event instanceof PlanEvent.CardMoved move ? move : null;
        WorkEvent.QuestionAsked asked = event instanceof WorkEvent.QuestionAsked question ? question : null;
        String reason = event instanceof WorkEvent.AlertRaised alert
                ? alert.message()
                : type.equals("card.blocked") ? card.whyBlocked() : null;
        boolean finished = type.equals("card.done") || type.equals("card.review");
        return new Data(
                card.id(),
                card.board(),
                card.title(),
                pageUrl + "/workboard/" + card.board() + "?card="
                        + URLEncoder.encode(card.id().value(), UTF_8),
                moved == null ? card.status() : moved.to(),
                moved == null ? null : moved.from(),
                asked != null ? asked.askedBy() : card.owner().equals(Card.DISPATCHER) ? null : card.owner(),
                asked == null ? null : asked.text(),
                asked == null ? null : asked.options(),
                reason,
                finished ? card.get(Field.SUMMARY) : null,
                finished && card.change() != null ? card.change().landedCommit() : null);
    }

    static WebhookMessage sample(String pageUrl, long now) {
        return new WebhookMessage(
                "msg_test_" + UUID.randomUUID(),
                "webhook.test",
                now,
                new Data(
                        new CardId(new UUID(0, 0).toString()),
                        BoardId.DEFAULT,
                        "A sample from Workboard",
                        pageUrl + "/workboard",
                        Status.DONE,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null));
    }
}

package dev.workboard.command.guard;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Leases;
import dev.workboard.domain.rule.Readiness;
import dev.workboard.domain.session.SessionKey;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A card's row in the guard table: a function of the card and of which of its parents are open. */
record CardGuard(
        long number,
        String board,
        int status,
        long position,
        int urgency,
        int archived,
        String assignee,
        List<String> labels,
        @Nullable String occupies,
        @Nullable String session,
        @Nullable String idempotencyKey,
        String tenant,
        @Nullable Long dueAt,
        @Nullable Long readyAt,
        int undecomposed,
        int launched) {
    private static final long NEVER = Long.MAX_VALUE;
    private static final long MINUTE = Duration.ofMinutes(1).toMillis();

    static CardGuard of(Readiness readiness) {
        Card card = readiness.card();
        long dueAt = card.archived() ? NEVER : dueAt(readiness);
        boolean canBecomeReady = !card.archived() && readiness.settled(NEVER) == Status.READY;
        return new CardGuard(
                card.number(),
                card.board().value(),
                card.status().code(),
                card.position(),
                card.priority().urgency(),
                card.archived() ? 1 : 0,
                card.assignee(),
                card.labels(),
                Leases.mayOccupy(card) ? card.owner() : null,
                card.session() == null ? null : SessionKey.canonical(card.session()),
                card.get(Field.IDEMPOTENCY_KEY),
                requireNonNullElse(card.get(Field.TENANT), ""),
                dueAt == NEVER ? null : dueAt,
                canBecomeReady ? readiness.notBefore() : null,
                Readiness.awaitsOrchestrator(card) ? 1 : 0,
                card.launched() ? 1 : 0);
    }

    private static long dueAt(Readiness readiness) {
        Card card = readiness.card();
        if (readiness.settled(card.updatedAt()) != card.status() || Leases.outOfRetriesWhileWaiting(card)) {
            return 0;
        }
        long due = Leases.runtimeEndsAt(card);
        if (readiness.settled(NEVER) != card.status()) {
            due = Math.min(due, readiness.notBefore());
        }
        // Rounded down, so that most heartbeats leave the row as it is.
        return card.claim() == null ? due : Math.min(due, card.claim().lapsesAfter() / MINUTE * MINUTE);
    }
}

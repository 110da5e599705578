package dev.workboard.command.guard;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Leases;
import dev.workboard.domain.rule.Readiness;
import dev.workboard.domain.rule.Skills;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.domain.workspace.WorkspaceAccess;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A card's row in the guard table: a function of the card and of which of its parents are open. */
record CardGuard(
        String id,
        long number,
        String board,
        int status,
        long position,
        int urgency,
        int archived,
        String assignee,
        int kind,
        List<String> labels,
        @Nullable String occupies,
        @Nullable String session,
        @Nullable String idempotencyKey,
        String tenant,
        @Nullable Long settlesAt,
        @Nullable Long overdueAt,
        @Nullable Long readyAt,
        int undecomposed,
        int launched) {
    private static final long NEVER = Long.MAX_VALUE;
    private static final long MINUTE = Duration.ofMinutes(1).toMillis();

    static CardGuard of(Readiness readiness) {
        Card card = readiness.card();
        boolean canBecomeReady = readiness.settled(NEVER) == Status.READY
                && !Leases.outOfRetries(card)
                && card.parts().total() == 0;
        return new CardGuard(
                card.id().value(),
                card.number(),
                card.board().value(),
                card.status().code(),
                card.position(),
                card.priority().urgency(),
                card.archived() ? 1 : 0,
                GuardKey.of(card.assignee()),
                kind(card),
                card.labels(),
                Leases.mayOccupy(card) ? GuardKey.of(card.owner()) : null,
                card.session() == null ? null : GuardKey.of(SessionKey.canonical(card.session())),
                Optional.ofNullable(card.get(Field.IDEMPOTENCY_KEY))
                        .map(GuardKey::of)
                        .orElse(null),
                GuardKey.of(requireNonNullElse(card.get(Field.TENANT), "")),
                time(card, settlesAt(readiness)),
                time(card, overdueAt(card)),
                time(card, canBecomeReady ? readiness.notBefore() : NEVER),
                Readiness.awaitsOrchestrator(card) ? 1 : 0,
                card.launched() ? 1 : 0);
    }

    private static @Nullable Long time(Card card, long time) {
        return card.archived() || time == NEVER ? null : time;
    }

    /**
     * Sorts cards into the kinds that are admitted or refused together: by the authority for their folder, and by the skills that they need.
     * Should two sets of skills have the same hash, a card waits until the one before it has started.
     */
    private static int kind(Card card) {
        WorkspaceAccess access = card.get(Field.WORKSPACE_ACCESS);
        List<String> skills = Skills.neededBy(card);
        return (card.hostPath() == null ? 0 : access != null && access.unrestricted() ? 1 : 2)
                + (skills.isEmpty() ? 0 : 3 * (1 + (skills.hashCode() >>> 4)));
    }

    private static long settlesAt(Readiness readiness) {
        Card card = readiness.card();
        if (readiness.settled(card.updatedAt()) != card.status() || Leases.outOfRetriesWhileWaiting(card)) {
            return 0;
        }
        return readiness.settled(NEVER) != card.status() ? readiness.notBefore() : NEVER;
    }

    /** The time of a lapse is rounded down, so that most heartbeats leave the row as it is. */
    private static long overdueAt(Card card) {
        long lapse = card.claim() == null ? NEVER : card.claim().lapsesAfter() / MINUTE * MINUTE;
        return Math.min(Leases.runtimeEndsAt(card), lapse);
    }
}

package dev.workboard.domain.card;

import dev.workboard.domain.Values;
import dev.workboard.domain.card.PlanEvent.CardDeleted;
import dev.workboard.domain.card.PlanEvent.CardImported;
import dev.workboard.domain.card.RecordEvent.DiagnosticsRefreshed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Folds events into a card. The aggregate, the projector and replay all use it, so what it makes of a stored event must
 * never change.
 */
public final class CardFold {
    private CardFold() {}

    /** Applies one write, which gives one {@code updatedAt} and one entry of {@code events}. */
    static @Nullable Card write(String id, @Nullable Card before, List<CardEvent> write, long at) {
        if (write.get(write.size() - 1) instanceof CardDeleted) {
            return null;
        }
        if (write.get(0) instanceof CardImported imported) {
            return imported(new CardId(id), imported);
        }
        Card after = preview(new CardId(id), before, write, at);
        boolean activity = !(write.size() == 1 && write.get(0) instanceof DiagnosticsRefreshed);
        long updatedAt = before == null ? at : activity ? Math.max(at, before.updatedAt() + 1) : before.updatedAt();
        RecentEvent summary = new WriteSummary(after, at).of(before, write);
        return new CardDraft(after, at)
                .build(
                        after.writes() + 1,
                        updatedAt,
                        Values.latest(Values.plus(after.events(), summary), RecentEvent.SHOWN));
    }

    private static Card imported(CardId id, CardImported card) {
        long movedAt = card.events().stream()
                .filter(event -> event.fromStatus() != event.toStatus() && event.fromStatus() != null)
                .mapToLong(RecentEvent::at)
                .max()
                .orElse(0);
        return new Card(
                id,
                card.number(),
                1,
                card.createdAt(),
                card.updatedAt(),
                movedAt,
                card.status(),
                card.position(),
                card.fields(),
                null,
                card.claim(),
                card.execution(),
                null,
                card.launch(),
                card.workerProtocol(),
                card.stale(),
                card.records(),
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                Values.latest(card.events(), RecentEvent.SHOWN));
    }

    /** The card part-way through a write, for a rule that builds on the write's earlier events. */
    public static Card preview(CardId id, @Nullable Card before, List<CardEvent> events, long at) {
        Card start = before != null
                ? before
                : new Card(
                        id,
                        0,
                        0,
                        at,
                        at,
                        0,
                        Status.TODO,
                        0,
                        Fields.NONE,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        Records.NONE,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        List.of());
        CardDraft draft = new CardDraft(start, at);
        for (CardEvent event : events) {
            if (event instanceof PlanEvent plan) {
                PlanFold.apply(draft, plan);
            } else if (event instanceof WorkEvent work) {
                WorkFold.apply(draft, work);
            } else if (event instanceof GateEvent gate) {
                GateFold.apply(draft, gate);
            } else if (event instanceof WorktreeEvent worktree) {
                CardWorktree.apply(draft, worktree);
            } else if (event instanceof AcceptanceEvent acceptance) {
                CardAcceptance.apply(draft, acceptance);
            } else if (event instanceof LineageEvent lineage) {
                Lineage.apply(draft, lineage);
            } else if (event instanceof ForgeEvent forge) {
                ForgeFold.apply(draft, forge);
            } else if (event instanceof GuidanceEvent guidance) {
                Guidance.apply(draft, guidance);
            } else if (event instanceof RunEvent run) {
                RunFold.apply(draft, run);
            } else {
                RecordFold.apply(draft, (RecordEvent) event);
            }
        }
        return draft.build(start.writes(), start.updatedAt(), start.events());
    }

    static IllegalArgumentException unknown(CardEvent event) {
        return new IllegalArgumentException("no fold for " + event.getClass().getSimpleName());
    }
}

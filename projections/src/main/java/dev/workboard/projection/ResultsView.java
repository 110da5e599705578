package dev.workboard.projection;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.Guidance;
import dev.workboard.domain.card.GuidanceEvent;
import dev.workboard.domain.card.Outcome;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent;
import dev.workboard.log.Write;
import dev.workboard.sql.Sql;
import org.jspecify.annotations.Nullable;

/** Keeps what has come of each agent's work on each card, and where a check was flaky. It leaves out cards that had neither a run nor a change. */
final class ResultsView implements View<Card> {
    private final Sql sql;

    ResultsView(Sql sql) {
        this.sql = sql;
    }

    @Override
    public void written(Write write, @Nullable Card before, @Nullable Card after) {
        if (before == null || (before.launchToken() == null && before.change() == null)) {
            return;
        }
        long position = write.position() - write.events().size();
        for (DomainEvent event : write.events()) {
            position++;
            if (event instanceof GuidanceEvent.CardEscalated escalated) {
                record(write, before, escalated.from(), false);
            } else if (event instanceof WorkEvent.CardClaimed claimed) {
                sql.update(
                        "DELETE FROM results WHERE card = ? AND agent = ? AND landed = 0",
                        before.id().value(),
                        claimed.ownerId());
            } else if (event instanceof GateEvent.ChangeReverted) {
                sql.update(
                        "UPDATE results SET reverted = 1 WHERE card = ? AND landed = 1",
                        before.id().value());
            } else if (event instanceof GateEvent.CheckRan ran
                    && Boolean.TRUE.equals(ran.result().flaky())) {
                sql.update(
                        "INSERT INTO flaky_checks VALUES (?, ?, ?, ?)",
                        position,
                        before.id().value(),
                        before.board().value(),
                        write.at());
            }
        }
        if (isOver(after) && (!isOver(before) || write.has(GateEvent.ChangeLanded.class))) {
            Card card = requireNonNullElse(after, before);
            CardChange change = card.change();
            boolean landed =
                    card.status() == Status.DONE && (change == null || change.state() == CardChange.State.LANDED);
            String agent = before.claim() != null && !before.atGate() ? before.owner() : lastWorker(card);
            // A change that a person has finished is not the agent's.
            boolean own = change == null || change.submission().author().equals(agent);
            if (agent != null) {
                record(write, card, agent, landed && own);
            }
        }
    }

    private static boolean isOver(@Nullable Card card) {
        return card == null
                || card.archived()
                || card.status() == Status.DONE
                || (card.status() == Status.BLOCKED && card.runs().question() == null);
    }

    private static @Nullable String lastWorker(Card card) {
        if (card.change() == null) {
            return card.assignee();
        }
        GateEvent.ChangeSubmitted submitted = card.change().submission();
        return submitted.workers().contains(submitted.author())
                ? submitted.author()
                : Values.latest(submitted.workers(), 1).stream().findFirst().orElse(null);
    }

    private void record(Write write, Card card, String agent, boolean landed) {
        CardChange change = card.change();
        boolean firstTry = landed
                && Guidance.of(card).escalatedTo() == null
                && card.runs().outcomes().values().stream()
                        .noneMatch(outcome ->
                                outcome == Outcome.FAILED || outcome == Outcome.TIMED_OUT || outcome == Outcome.BLOCKED)
                && (change == null
                        || change.returns().stream()
                                .allMatch(earlier -> earlier.cause() == CardChange.ReturnCause.CONFLICT));
        String model = change != null && change.submission().author().equals(agent)
                ? change.submission().model()
                : card.execution() == null ? null : card.execution().model();
        sql.update(
                "INSERT INTO results VALUES (?,?,?,?,?,?,?,?,?,0) ON CONFLICT DO UPDATE SET position = excluded.position, at = excluded.at, landed = excluded.landed,"
                        + " first_try = excluded.first_try, duration_ms = excluded.duration_ms WHERE landed = 0",
                card.id().value(),
                agent,
                write.position(),
                write.at(),
                card.board().value(),
                model,
                landed ? 1 : 0,
                firstTry ? 1 : 0,
                write.at() - requireNonNullElse(card.get(Field.STARTED_AT), card.createdAt()));
    }
}

package dev.workboard.projection;

import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.HoldCause;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Gate;
import dev.workboard.log.Write;
import dev.workboard.sql.Sql;
import org.jspecify.annotations.Nullable;

/** Lists the changes that are at the gate, and the commits that have landed. */
final class ChangeIndexView implements View<Card> {
    private final Sql sql;

    ChangeIndexView(Sql sql) {
        this.sql = sql;
    }

    @Override
    public void written(Write write, @Nullable Card before, @Nullable Card after) {
        if (after != null
                && after.change() != null
                && after.change().landedCommit() != null
                && write.has(GateEvent.ChangeLanded.class)) {
            sql.update(
                    "INSERT INTO landings VALUES (?, ?, ?)",
                    write.position(),
                    after.id().value(),
                    after.change().landedCommit());
        }
    }

    @Override
    public void flush(String id, @Nullable Card stored, @Nullable Card latest, long position) {
        CardChange change = latest == null ? null : latest.change();
        if (latest != null && change != null && change.underWay() && !latest.archived()) {
            sql.update(
                    "INSERT OR REPLACE INTO changes VALUES (?, ?, ?, ?, ?, ?, ?)",
                    id,
                    latest.board().value(),
                    change.repository(),
                    Text.word(change.state()),
                    change.since(),
                    latest.number(),
                    change.obstacle() == null || change.isHeldFor(HoldCause.Kind.TURN)
                            ? Gate.awaitedOnForge(latest).isPresent() ? 3 : 0
                            : change.holdCause() == null ? 1 : 2);
        } else if (stored != null && stored.atGate()) {
            sql.update("DELETE FROM changes WHERE card = ?", id);
        }
        if (change != null && hasTurn(latest)) {
            sql.update("INSERT OR REPLACE INTO turns VALUES (?, ?)", id, change.repository());
        } else if (hasTurn(stored)) {
            sql.update("DELETE FROM turns WHERE card = ?", id);
        }
    }

    /** A card that is blocked, parked or held for its own obstacle lets the next one go ahead. */
    private static boolean hasTurn(@Nullable Card card) {
        return card != null
                && card.change() != null
                && card.change().turn() != null
                && card.change().obstacle() == null
                && !card.archived()
                && (card.status() == Status.READY || card.status() == Status.RUNNING || card.status() == Status.REVIEW);
    }
}

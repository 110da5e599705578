package dev.workboard.projection;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Leases;
import dev.workboard.domain.rule.Skills;
import dev.workboard.sql.Sql;
import org.jspecify.annotations.Nullable;

/** Lists the few cards that may wait for something which only a person can give, so that the Inbox need not look at all. */
final class WaitingView implements View<Card> {
    private final Sql sql;

    WaitingView(Sql sql) {
        this.sql = sql;
    }

    @Override
    public void flush(String id, @Nullable Card stored, @Nullable Card latest, long position) {
        String kind = kindOf(latest);
        if (latest != null && kind != null) {
            sql.update(
                    "INSERT OR REPLACE INTO waiting VALUES (?, ?, ?, ?)",
                    id,
                    latest.board().value(),
                    kind,
                    latest.runs().usage().chargedMicros());
        } else if (kindOf(stored) != null) {
            sql.update("DELETE FROM waiting WHERE card = ?", id);
        }
    }

    private static @Nullable String kindOf(@Nullable Card card) {
        if (card == null || card.status() == Status.DONE) {
            return null;
        }
        if (card.archived()) {
            return card.children().isEmpty() ? null : "archived_parent";
        }
        if (card.get(Field.PLAN) != null && card.parts().open() > 0) {
            return "plan";
        }
        if (card.status() == Status.REVIEW) {
            return card.atGate() ? null : "review";
        }
        if (card.status() != Status.READY) {
            return null;
        }
        if (Leases.outOfRetries(card)
                || card.hostPath() != null
                || !Skills.neededBy(card).isEmpty()) {
            return "demanding";
        }
        return card.runs().usage().chargedMicros() > 0 ? "costly" : null;
    }
}

package dev.workboard.projection;

import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Question;
import dev.workboard.log.Write;
import dev.workboard.sql.Sql;
import org.jspecify.annotations.Nullable;

/** Lists the open questions and the workers' cards that wait for a person, and counts how runs end. */
final class RunHistoryView implements View<Card> {
    private final Sql sql;

    RunHistoryView(Sql sql) {
        this.sql = sql;
    }

    @Override
    public void written(Write write, @Nullable Card before, @Nullable Card after) {
        if (before == null
                || after == null
                || after.runs().outcomes().size() <= before.runs().outcomes().size()) {
            return;
        }
        after.runs().outcomes().forEach((attempt, outcome) -> {
            if (!before.runs().outcomes().containsKey(attempt)) {
                sql.update(
                        "INSERT INTO outcomes VALUES (?, 1) ON CONFLICT DO UPDATE SET runs = runs + 1",
                        Text.word(outcome));
            }
        });
    }

    @Override
    public void flush(String id, @Nullable Card stored, @Nullable Card latest, long position) {
        if (latest != null && latest.awaitsAdoption() && !latest.archived()) {
            sql.update("INSERT OR IGNORE INTO follow_ups VALUES (?)", id);
        } else if (stored != null && stored.awaitsAdoption()) {
            sql.update("DELETE FROM follow_ups WHERE card = ?", id);
        }
        Question open = latest == null ? null : latest.runs().question();
        if (open != null) {
            sql.update("INSERT OR REPLACE INTO questions VALUES (?, ?)", id, open.askedAt());
        } else if (stored != null && stored.runs().question() != null) {
            sql.update("DELETE FROM questions WHERE card = ?", id);
        }
    }
}

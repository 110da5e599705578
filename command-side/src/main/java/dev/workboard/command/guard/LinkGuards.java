package dev.workboard.command.guard;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Link;
import dev.workboard.sql.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row for each link from a card to a card. */
public final class LinkGuards {
    private final Sql sql;

    LinkGuards(Sql sql) {
        this.sql = sql;
    }

    void follow(CardId id, @Nullable Card before, @Nullable Card after) {
        if (linksOf(before).equals(linksOf(after))) {
            return;
        }
        sql.update("DELETE FROM guard_links WHERE source = ?", id.value());
        for (Link link : linksOf(after)) {
            if (link.targetCardId() != null) {
                sql.update(
                        "INSERT INTO guard_links (source, target, to_parent) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                        id.value(),
                        link.targetCardId().value(),
                        link.type() == Link.Type.PARENT ? 1 : 0);
            }
        }
    }

    private static List<Link> linksOf(@Nullable Card card) {
        return card == null ? List.of() : card.records().links();
    }

    public List<CardId> linkingTo(CardId target) {
        return sql.list(
                "SELECT source FROM guard_links WHERE target = ?", row -> new CardId(row.getString(1)), target.value());
    }

    /** Whether the card waits for the other, directly or through any number of parents. */
    public boolean dependsOn(CardId card, CardId ancestor) {
        return card.equals(ancestor) || sql.number("""
                WITH RECURSIVE ancestors (id) AS (
                    SELECT target FROM guard_links WHERE source = ? AND to_parent = 1
                    UNION SELECT target FROM guard_links JOIN ancestors ON source = id AND to_parent = 1)
                SELECT count(*) FROM ancestors WHERE id = ?""", card.value(), ancestor.value()) > 0;
    }
}

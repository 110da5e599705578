package dev.workboard.command.guard;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Link;
import dev.workboard.sql.Sql;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One row for each link from a card to a card, and one from each part to its whole. */
public final class LinkGuards {
    private final Sql sql;

    LinkGuards(Sql sql) {
        this.sql = sql;
    }

    void follow(CardId id, @Nullable Card before, @Nullable Card after) {
        CardId whole = wholeOf(after);
        if (linksOf(before).equals(linksOf(after)) && Objects.equals(wholeOf(before), whole)) {
            return;
        }
        sql.update("DELETE FROM guard_links WHERE source = ?", id.value());
        if (whole != null) {
            sql.update(
                    "INSERT INTO guard_links (source, target, to_parent) VALUES (?, ?, 2)", id.value(), whole.value());
        }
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

    private static @Nullable CardId wholeOf(@Nullable Card card) {
        return card == null ? null : card.get(Field.PART_OF);
    }

    private static List<Link> linksOf(@Nullable Card card) {
        return card == null ? List.of() : card.records().links();
    }

    public List<CardId> linkingTo(CardId target) {
        return sql.list(
                "SELECT source FROM guard_links WHERE target = ?", row -> new CardId(row.getString(1)), target.value());
    }

    /** Whether the card waits for the other, directly or through any number of parents and parts. */
    public boolean dependsOn(CardId card, CardId awaited) {
        Set<String> seen = new HashSet<>(Set.of(card.value()));
        for (List<String> next = List.of(card.value()); !next.isEmpty() && !seen.contains(awaited.value()); ) {
            next = next.stream()
                    .flatMap(id -> sql
                            .list(
                                    "SELECT target FROM guard_links WHERE source = ? AND to_parent = 1 UNION ALL SELECT source FROM guard_links WHERE target = ? AND to_parent = 2",
                                    row -> row.getString(1),
                                    id,
                                    id)
                            .stream())
                    .filter(seen::add)
                    .toList();
        }
        return seen.contains(awaited.value());
    }
}

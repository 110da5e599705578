package dev.workboard.table;

import dev.workboard.domain.card.CardId;
import dev.workboard.sql.Sql;
import java.util.Map;
import java.util.stream.Collectors;

/** Which server process took each card for its run. It lies beside the log, as it means nothing once the run is over. */
public final class RunNodeTable {
    private final Sql sql;

    public RunNodeTable(Sql sql) {
        this.sql = sql;
    }

    public void put(CardId card, int node) {
        sql.update(
                "INSERT INTO run_nodes (card, node) VALUES (?, ?) ON CONFLICT (card) DO UPDATE SET node = excluded.node",
                card.value(),
                node);
    }

    public Map<CardId, Integer> all() {
        return sql
                .list("SELECT card, node FROM run_nodes", row -> Map.entry(new CardId(row.getString(1)), row.getInt(2)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public void forgetEnded() {
        sql.update("DELETE FROM run_nodes WHERE card NOT IN (SELECT id FROM guard_cards WHERE launched = 1)");
    }
}

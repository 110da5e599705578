package dev.workboard.log;

import dev.workboard.domain.card.CardId;
import dev.workboard.sql.Sql;

/** Which server process took each card for its run. It lies beside the log, as it means nothing once the run is over. */
public final class RunNodes {
    private final Sql sql;

    RunNodes(Sql sql) {
        this.sql = sql;
    }

    public void put(CardId card, int node) {
        sql.update(
                "INSERT INTO run_nodes (card, node) VALUES (?, ?) ON CONFLICT (card) DO UPDATE SET node = excluded.node",
                card.value(),
                node);
    }

    /** 0, which is no node, if it is not known. */
    public int of(CardId card) {
        return (int) sql.number("SELECT node FROM run_nodes WHERE card = ?", card.value());
    }

    public void forgetEnded() {
        sql.update("DELETE FROM run_nodes WHERE card NOT IN (SELECT id FROM guard_cards WHERE launched = 1)");
    }
}

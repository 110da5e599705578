package dev.workboard.query.card;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.query.Where;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The present findings by card id: of one card, one board or all. */
public record ReadFindings(
        @Nullable BoardId board, @Nullable CardId id) implements Query<Map<String, List<FindingView>>> {
    @Override
    public Map<String, List<FindingView>> run(Lookup views) {
        Where where = new Where()
                .and("finding_after < ?", views.now())
                .and("board = ?", board)
                .and("id = ?", id);
        Map<String, List<FindingView>> findings = new HashMap<>();
        views.cards("SELECT id FROM cards" + where, where.arguments())
                .forEach(card -> findings.put(card.id().value(), FindingView.fresh(card, views.now())));
        findings.values().removeIf(List::isEmpty);
        return findings;
    }
}

package dev.workboard.query.card;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.Query;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The present findings by card id: of one card, one board or all. */
public record ReadFindings(
        @Nullable BoardId board, @Nullable CardId id) implements Query<PreparedJson> {
    @Override
    public PreparedJson run(Lookup views) {
        return PreparedJson.object(json -> {
            json.writeObjectPropertyStart("findings");
            views.eachCard(Diagnose.candidates(views).and("board = ?", board).and("id = ?", id), card -> {
                List<FindingView> findings = FindingView.fresh(card, views.now());
                if (!findings.isEmpty()) {
                    json.writePOJOProperty(card.id().value(), findings);
                }
            });
            json.writeEndObject();
        });
    }
}

package dev.workboard.query.card;

import dev.workboard.domain.Json;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.query.Lookup;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.Query;
import dev.workboard.query.Where;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The present findings by card id: of some cards, one board or all. */
public record ReadFindings(
        @Nullable BoardId board,
        @Nullable CardId id,
        List<Status> statuses,
        @Nullable List<String> ids) implements Query<PreparedJson> {
    @Override
    public PreparedJson run(Lookup views) {
        Where where = Diagnose.candidates(views)
                .and("board = ?", board)
                .and("id = ?", id)
                .andAmong("status", statuses)
                .and(
                        "id IN (SELECT value FROM json_each(?))",
                        ids == null ? null : Json.MAPPER.writeValueAsString(ids));
        return PreparedJson.object(json -> {
            json.writeObjectPropertyStart("findings");
            views.eachCard(where, card -> {
                List<FindingView> findings = FindingView.fresh(card, views.now());
                if (!findings.isEmpty()) {
                    json.writePOJOProperty(card.id().value(), findings);
                }
            });
            json.writeEndObject();
        });
    }
}

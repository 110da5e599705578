package dev.workboard.query.history;

import dev.workboard.domain.Json;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Status;
import dev.workboard.query.Lookup;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.Query;
import dev.workboard.query.board.BoardSummary;
import dev.workboard.query.card.CardView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The list of cards as it was. */
public record ListPast(@Nullable BoardId board, PointInTime moment) implements Query<PreparedJson> {
    private record Rest(List<BoardSummary> boards, List<Status> statuses, long position) {}

    @Override
    public PreparedJson run(Lookup views) {
        StateAtPosition past = new StateAtPosition(views, moment);
        return PreparedJson.listing(
                "cards",
                past.ids(board),
                id -> Json.MAPPER.writeValueAsBytes(CardView.of(past.card(id))),
                () -> new Rest(past.boards(), List.of(Status.values()), past.position()));
    }
}

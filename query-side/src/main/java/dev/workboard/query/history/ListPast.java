package dev.workboard.query.history;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Status;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.query.board.BoardSummary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The list of cards as it was. */
public record ListPast(@Nullable BoardId board, Moment moment) implements Query<ListPast.Listed> {
    public record Listed(List<Card> cards, List<BoardSummary> boards, List<Status> statuses, long position) {}

    @Override
    public Listed run(Lookup views) {
        Past past = new Past(views, moment);
        return new Listed(
                past.ids(board).stream().map(past::card).toList(),
                past.boards(),
                List.of(Status.values()),
                past.position());
    }
}

package dev.workboard.query.card;

import dev.workboard.domain.board.BoardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.Query;
import org.jspecify.annotations.Nullable;

/** Serialises the cards of one board or of all, however many there are. */
public record PrepareLargeList(CardLists lists, @Nullable BoardId board, long revision) implements Query<PreparedJson> {
    @Override
    public PreparedJson run(Lookup views) {
        return lists.prepareLarge(views, board, revision);
    }
}

package dev.workboard.query.card;

import dev.workboard.domain.board.BoardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.Query;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Serialises the cards of one board or of all. It is empty if there are too many for a quick answer. */
public record PrepareSmallList(CardLists lists, @Nullable BoardId board, long revision)
        implements Query<Optional<PreparedJson>> {
    @Override
    public Optional<PreparedJson> run(Lookup views) {
        return lists.prepareIfSmall(views, board, revision);
    }
}

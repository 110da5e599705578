package dev.workboard.query.board;

import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.BoardSettings;
import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The default board, then by id every board that is stored or holds a card. */
public record ListBoards() implements Query<List<BoardSummary>> {
    @Override
    public List<BoardSummary> run(Lookup views) {
        Map<BoardId, Board> stored =
                StateTable.BOARDS.all(views.sql()).stream().collect(Collectors.toMap(Board::id, board -> board));
        SortedSet<BoardId> ids = new TreeSet<>(withCards(views));
        ids.addAll(stored.keySet());
        ids.add(BoardId.DEFAULT);
        return ids.stream().map(id -> summary(views, id, stored.get(id))).toList();
    }

    private static BoardSummary summary(Lookup views, BoardId id, @Nullable Board board) {
        long updatedAt = Math.max(latestCardUpdate(views, id), board == null ? 0 : board.updatedAt());
        return new BoardSummary(
                id,
                board == null ? BoardSettings.NONE : board.settings(),
                Tally.of(views, id),
                updatedAt == 0 ? null : updatedAt,
                board == null ? null : board.archivedAt());
    }

    static List<BoardId> withCards(Lookup views) {
        return views.sql().list("SELECT DISTINCT board FROM card_counts", row -> new BoardId(row.getString(1)));
    }

    static long latestCardUpdate(Lookup views, BoardId board) {
        return views.sql().number("SELECT max(updated_at) FROM cards WHERE board = ?", board.value());
    }
}

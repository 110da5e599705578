package dev.workboard.query.inbox;

import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lists the waiting cards whose holds the Inbox must ask for: those over their budget, those that ask more of a worker than others do, the children of
 * archived cards, and the first ready card of each agent on a board that dispatches itself, which stands for the rest.
 */
public record ListMaybeStuck(@Nullable BoardId board) implements Query<List<CardId>> {
    private static final int MOST_OF_A_KIND = 100;

    @Override
    public List<CardId> run(Lookup views) {
        Set<CardId> cards = new LinkedHashSet<>();
        for (Board each : StateTable.BOARDS.all(views.sql())) {
            if (board == null || board.equals(each.id())) {
                cards.addAll(overBudget(views, each));
                cards.addAll(each.autoDispatch().isPresent() ? firstOfEachAgent(views, each.id()) : List.of());
            }
        }
        String ofKind =
                "SELECT card FROM waiting WHERE kind = ? AND board = coalesce(?, board) LIMIT " + MOST_OF_A_KIND;
        String boardId = board == null ? null : board.value();
        cards.addAll(ids(views, ofKind, "demanding", boardId));
        views.cards(ofKind, "archived_parent", null).stream()
                .flatMap(parent -> parent.children().stream())
                .limit(MOST_OF_A_KIND)
                .forEach(cards::add);
        return List.copyOf(cards);
    }

    private static List<CardId> ids(Lookup views, String sql, @Nullable Object... arguments) {
        return views.sql().list(sql, row -> new CardId(row.getString(1)), arguments);
    }

    private static List<CardId> overBudget(Lookup views, Board board) {
        return Optional.ofNullable(board.policy())
                .map(Policy::budget)
                .map(Policy.Budget::cardMicros)
                .map(limit -> ids(
                        views,
                        "SELECT card FROM waiting WHERE kind IN ('costly', 'demanding') AND board = ? AND spent_micros >= ? LIMIT "
                                + MOST_OF_A_KIND,
                        board.id().value(),
                        limit))
                .orElse(List.of());
    }

    private static List<CardId> firstOfEachAgent(Lookup views, BoardId board) {
        List<CardId> first = new ArrayList<>();
        for (String agent : views.sql()
                .list(
                        "SELECT agent FROM card_counts WHERE board = ? AND status = ? AND archived = 0 LIMIT "
                                + MOST_OF_A_KIND,
                        row -> row.getString(1),
                        board.value(),
                        Status.READY.code())) {
            first.addAll(ids(
                    views,
                    "SELECT id FROM cards WHERE board = ? AND status = ? AND archived = 0 AND agent IS nullif(?, '') ORDER BY position, number LIMIT 1",
                    board.value(),
                    Status.READY.code(),
                    agent));
        }
        return first;
    }
}

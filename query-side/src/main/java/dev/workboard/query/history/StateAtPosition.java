package dev.workboard.query.history;

import dev.workboard.domain.StreamType;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.projection.Progress;
import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import dev.workboard.query.board.BoardSummary;
import dev.workboard.query.board.CardCounts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All cards and boards at a position. What has not been written since comes from the views, and only the rest is
 * replayed. It holds a few numbers for each card, and loads the cards one at a time.
 */
public final class StateAtPosition {
    private record CardEntry(
            CardId id, BoardId board, Status status, long position, long number, boolean archived, long updatedAt) {
        static CardEntry of(Card card) {
            return new CardEntry(
                    card.id(),
                    card.board(),
                    card.status(),
                    card.position(),
                    card.number(),
                    card.archived(),
                    card.updatedAt());
        }
    }

    private final Lookup views;
    private final long position;
    private final Set<String> writtenSince;
    private final List<CardEntry> entries = new ArrayList<>();

    public StateAtPosition(Lookup views, PointInTime moment) {
        this.views = views;
        position = moment.in(views);
        long head = Progress.read(views.sql()).position();
        writtenSince = Set.copyOf(views.unfilteredLog().read(log -> log.streamsWrittenBetween(position, head)));
        Map<String, BoardId> boards = new HashMap<>();
        views.sql()
                .each(
                        "SELECT id, board, status, position, number, archived, updated_at FROM cards",
                        row -> new CardEntry(
                                new CardId(row.getString(1)),
                                boards.computeIfAbsent(row.getString(2), BoardId::new),
                                Status.ofCode(row.getInt(3)),
                                row.getLong(4),
                                row.getLong(5),
                                row.getBoolean(6),
                                row.getLong(7)),
                        entry -> {
                            if (!writtenSince.contains(Card.STREAM.stream(entry.id.value()))) {
                                entries.add(entry);
                            }
                        });
        writtenSince.stream()
                .filter(Card.STREAM::owns)
                .filter(stream -> views.knows(new CardId(Card.STREAM.idOf(stream))))
                .forEach(stream -> replayed(Card.STREAM, stream)
                        .map(CardEntry::of)
                        .filter(entry -> views.boards().includes(entry.board.value()))
                        .ifPresent(entries::add));
        entries.sort(Comparator.comparing(CardEntry::status, Status.ORDER)
                .thenComparingLong(CardEntry::position)
                .thenComparingLong(CardEntry::number));
    }

    private <S> Optional<S> replayed(StreamType<S, ?> type, String stream) {
        return views.unfilteredLog().read(log -> Optional.ofNullable(log.stateAt(type, stream, position)));
    }

    public long position() {
        return position;
    }

    /** The ids of the cards on one board, or on all if it is null, in card order. */
    public List<CardId> ids(@Nullable BoardId board) {
        return entries.stream()
                .filter(entry -> board == null || entry.board.equals(board))
                .map(CardEntry::id)
                .toList();
    }

    public Card card(CardId id) {
        String stream = Card.STREAM.stream(id.value());
        return writtenSince.contains(stream) ? replayed(Card.STREAM, stream).orElseThrow() : views.card(id);
    }

    public List<BoardSummary> boards() {
        Map<BoardId, Board> stored = Stream.concat(
                        StateTable.BOARDS.all(views.sql()).stream()
                                .filter(board -> !writtenSince.contains(
                                        Board.STREAM.stream(board.id().value()))),
                        writtenSince.stream()
                                .filter(Board.STREAM::owns)
                                .flatMap(stream -> replayed(Board.STREAM, stream).stream()))
                .collect(Collectors.toMap(Board::id, board -> board));
        Map<BoardId, List<CardEntry>> cards = entries.stream().collect(Collectors.groupingBy(CardEntry::board));
        return BoardSummary.ids(stored.keySet(), cards.keySet()).stream()
                .filter(id -> views.boards().includes(id.value()))
                .map(id -> {
                    List<CardEntry> on = cards.getOrDefault(id, List.of());
                    long archived = on.stream().filter(CardEntry::archived).count();
                    CardCounts tally = new CardCounts(
                            on.size(),
                            on.size() - archived,
                            archived,
                            on.stream()
                                    .collect(Collectors.groupingBy(
                                            CardEntry::status, TreeMap::new, Collectors.counting())));
                    return BoardSummary.of(
                            id,
                            stored.get(id),
                            tally,
                            on.stream().mapToLong(CardEntry::updatedAt).max().orElse(0));
                })
                .toList();
    }
}

package dev.workboard.query.card;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.workboard.domain.BoardAccess;
import dev.workboard.domain.Footprint;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.projection.Progress;
import dev.workboard.query.JsonSpool;
import dev.workboard.query.Lookup;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.Where;
import dev.workboard.query.board.BoardSummary;
import dev.workboard.query.board.ListBoards;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serialises a list once for each scope and revision, and in it only the cards that have changed. */
public final class CardLists {
    private static final long CACHE_BYTES = Math.min(32L << 20, Footprint.heapShare(16));

    private static final int SMALL = 10_000;

    public record Rest(List<BoardSummary> boards, List<Status> statuses, Revision revision) {}

    private record ListKey(BoardAccess boards, @Nullable BoardId board) {}

    record Version(String id, long position) {
        static Version read(ResultSet row) throws SQLException {
            return new Version(row.getString(1), row.getLong(2));
        }
    }

    /** JSON as of a card's version, or of a list's revision. */
    private record Serialised(long version, PreparedJson json) {}

    private final String epoch;
    private final Cache<String, Serialised> cards = cache();
    private final Cache<ListKey, Serialised> lists = cache();

    public CardLists(String epoch) {
        this.epoch = epoch;
    }

    private static <K> Cache<K, Serialised> cache() {
        return Caffeine.newBuilder()
                .maximumWeight(CACHE_BYTES)
                .<K, Serialised>weigher(
                        (key, value) -> Footprint.weight(Math.min(value.json.size(), JsonSpool.HEAP_BYTES)))
                .executor(Runnable::run)
                .build();
    }

    /** Returns the list if it is cached, or says that it is unchanged. It is empty if the list must be built. */
    public Optional<PreparedJson> ready(
            BoardAccess boards, @Nullable BoardId board, @Nullable Revision since, long cardsRevision) {
        Revision revision = new Revision(epoch, cardsRevision, board);
        if (revision.equals(since)) {
            return Optional.of(PreparedJson.unchanged(revision));
        }
        return Optional.ofNullable(lists.getIfPresent(new ListKey(boards, board)))
                .filter(list -> list.version >= cardsRevision)
                .map(Serialised::json);
    }

    /**
     * Builds the list at this revision or a later one, unless it is large. Readers of one board wait for each other, so
     * that they share the work.
     */
    public Optional<PreparedJson> prepareIfSmall(Lookup views, @Nullable BoardId board, long revision) {
        List<BoardSummary> boards = new ListBoards().run(views);
        long total = boards.stream()
                .filter(each -> board == null || each.id().equals(board))
                .mapToLong(each -> each.tally().total())
                .sum();
        return total > SMALL
                ? Optional.empty()
                : Optional.of(lists.asMap()
                        .compute(
                                new ListKey(views.boards(), board),
                                (scope, old) ->
                                        old != null && old.version >= revision ? old : serialise(views, board, boards))
                        .json);
    }

    /** Builds a list of any size, under no lock. The caller must run only one such call at a time. */
    public PreparedJson prepareLarge(Lookup views, @Nullable BoardId board, long revision) {
        return ready(views.boards(), board, null, revision).orElseGet(() -> {
            Serialised list = serialise(views, board, new ListBoards().run(views));
            lists.put(new ListKey(views.boards(), board), list);
            return list.json;
        });
    }

    private Serialised serialise(Lookup views, @Nullable BoardId board, List<BoardSummary> boards) {
        Revision revision = revisionOf(views, board);
        return new Serialised(
                revision.revision(),
                listing(
                        views,
                        new Where().and("board = ?", board),
                        Long.MAX_VALUE,
                        new Rest(boards, List.of(Status.values()), revision)));
    }

    Revision revisionOf(Lookup views, @Nullable BoardId board) {
        return new Revision(epoch, Progress.read(views.sql()).cardsRevision(), board);
    }

    /** Serialises the first cards that meet the conditions, in card order, and then the fields of {@code rest}. */
    PreparedJson listing(Lookup views, Where where, long limit, Object rest) {
        return PreparedJson.listing(
                "cards",
                add -> views.sql()
                        .each(
                                "SELECT id, version FROM cards" + where + "ORDER BY status, position, number LIMIT ?",
                                Version::read,
                                version -> add.accept(json(views, version)),
                                where.arguments(limit)),
                () -> rest);
    }

    /** A card that has just been written is still in memory, and need not be decoded. */
    byte[] json(Lookup views, Version version) {
        return json(
                version,
                () -> views.unfilteredLog()
                        .recent()
                        .stateAt(version.position)
                        .map(Card.class::cast)
                        .orElseGet(() -> views.card(new CardId(version.id))));
    }

    byte[] json(Version version, Supplier<Card> state) {
        Serialised card = cards.getIfPresent(version.id);
        if (card == null || card.version != version.position) {
            card = new Serialised(version.position, PreparedJson.of(CardView.of(state.get())));
            cards.put(version.id, card);
        }
        return card.json.bytes();
    }
}

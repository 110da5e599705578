package dev.workboard.query.card;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.projection.Progress;
import dev.workboard.query.Lookup;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.Where;
import dev.workboard.query.board.BoardSummary;
import dev.workboard.query.board.ListBoards;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Serialises a list once for each scope and revision, and in it only the cards that have changed. */
public final class CardLists {
    private static final long CACHE_BYTES = 32L << 20;

    private record Rest(List<BoardSummary> boards, List<Status> statuses, Revision revision) {}

    private record Version(CardId id, long position) {}

    /** JSON as of a card's version, or of a list's revision. */
    private record Serialised(long version, PreparedJson json) {}

    private final String epoch;
    private final Cache<CardId, Serialised> cards = cache();
    private final Cache<Optional<BoardId>, Serialised> lists = cache();

    public CardLists(String epoch) {
        this.epoch = epoch;
    }

    private static <K> Cache<K, Serialised> cache() {
        return Caffeine.newBuilder()
                .maximumWeight(CACHE_BYTES)
                .<K, Serialised>weigher((key, value) -> value.json.bytes().length)
                .executor(Runnable::run)
                .build();
    }

    /** The answer, if it takes no work. */
    public Optional<PreparedJson> ready(@Nullable BoardId board, @Nullable Revision since, long cardsRevision) {
        Revision revision = new Revision(epoch, cardsRevision, board);
        if (revision.equals(since)) {
            return Optional.of(PreparedJson.unchanged(revision));
        }
        return Optional.ofNullable(lists.getIfPresent(Optional.ofNullable(board)))
                .filter(list -> list.version >= cardsRevision)
                .map(Serialised::json);
    }

    /** Readers of one scope wait for each other, so that they share the work. */
    public PreparedJson prepare(Lookup views, @Nullable BoardId board) {
        long revision = Progress.read(views.sql()).cardsRevision();
        return lists.asMap()
                .compute(
                        Optional.ofNullable(board),
                        (scope, old) -> old != null && old.version >= revision
                                ? old
                                : new Serialised(revision, serialise(views, new Revision(epoch, revision, board))))
                .json;
    }

    private PreparedJson serialise(Lookup views, Revision revision) {
        Where where = new Where().and("board = ?", revision.boardId());
        List<byte[]> items = views
                .sql()
                .list(
                        "SELECT id, version FROM cards" + where + "ORDER BY status, position, number",
                        row -> new Version(new CardId(row.getString(1)), row.getLong(2)),
                        where.arguments())
                .stream()
                .map(version -> json(views, version))
                .toList();
        return PreparedJson.listing(
                "cards", items, new Rest(new ListBoards().run(views), List.of(Status.values()), revision));
    }

    private byte[] json(Lookup views, Version version) {
        Serialised card = cards.getIfPresent(version.id);
        if (card == null || card.version != version.position) {
            card = new Serialised(version.position, PreparedJson.of(CardView.of(views.card(version.id))));
            cards.put(version.id, card);
        }
        return card.json.bytes();
    }
}

package dev.workboard.query.card;

import dev.workboard.domain.card.CardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.Query;
import dev.workboard.query.Where;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What has changed among the selected cards since a revision. It is empty if more has changed than a delta holds. */
public record ListCardChanges(CardLists lists, Revision since, CardSelection selection)
        implements Query<Optional<PreparedJson>> {
    static final int MOST = 2000;

    /** A card is {@code removed} if it was deleted, has left the board, or has changed and is not selected. */
    public record Rest(Collection<String> removed, Revision revision) {}

    public static PreparedJson none(Revision revision) {
        return PreparedJson.listing("changed", add -> {}, () -> new Rest(List.of(), revision));
    }

    @Override
    public Optional<PreparedJson> run(Lookup views) {
        // The plus sign keeps SQLite to the index of versions.
        Where written = new Where().and("version > ?", since.revision()).and("+board = ?", since.boardId());
        List<CardLists.Version> changed = views.sql()
                .list(
                        "SELECT id, version FROM cards" + written + "ORDER BY version LIMIT ?",
                        CardLists.Version::read,
                        written.arguments(MOST + 1));
        Where left = new Where().and("position > ?", since.revision()).and("board = ?", since.boardId());
        List<String> departed = views.sql()
                .list(
                        "SELECT card FROM departures" + left + "LIMIT ?",
                        row -> row.getString(1),
                        left.arguments(MOST + 1));
        // No answer to a limited key may name a card that is hidden from it by now.
        if (changed.size() + departed.size() > MOST
                || !departed.stream().map(CardId::new).allMatch(views::knows)) {
            return Optional.empty();
        }
        Predicate<String> selected = selector(views);
        Set<String> removed = new LinkedHashSet<>(departed);
        return Optional.of(PreparedJson.listing(
                "changed",
                add -> changed.forEach(card -> {
                    if (selected.test(card.id())) {
                        removed.remove(card.id());
                        add.accept(lists.json(views, card));
                    } else {
                        removed.add(card.id());
                    }
                }),
                () -> new Rest(removed, lists.revisionOf(views, since.boardId()))));
    }

    private Predicate<String> selector(Lookup views) {
        if (selection.equals(CardSelection.ALL)) {
            return id -> true;
        }
        Where where = selection.where(null, 0, views);
        return id -> views.sql().number("SELECT count(*) FROM cards" + where + "AND id = ?", where.arguments(id)) > 0;
    }
}

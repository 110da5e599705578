package dev.workboard.query.card;

import static java.util.stream.Collectors.joining;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.projection.Words;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.query.Where;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A page of the cards that hold all of some words. Any text is a valid query: nothing in it is syntax but a closing star. */
public record SearchCards(
        @Nullable String text,
        @Nullable String label,
        @Nullable String cursor,
        FindCards filter) implements Query<SearchCards.Page> {
    private static final int TERMS_APART = 8;

    public record Page(List<CardRow> cards, @Nullable String nextCursor) {}

    @Override
    public Page run(Lookup views) {
        Where where = filter.where().and("id IN (SELECT card FROM card_labels WHERE label = ?)", label);
        if (cursor != null) {
            if (!cursor.matches("\\d:\\d{1,18}:\\d{1,18}")) {
                throw Refusal.invalid("The cursor is not a nextCursor of this search. Leave it out to start again.");
            }
            where.andAll(
                    "(status, position, number) > (?, ?, ?)",
                    Arrays.stream(cursor.split(":")).map(Long::valueOf).toList());
        }
        if (text != null) {
            List<String> phrases = phrases(text);
            if (phrases.isEmpty()) {
                return new Page(List.of(), null);
            }
            // Words may be spread over a card and its comments. In a long query, the rest must lie together.
            Stream.concat(
                            phrases.stream().limit(TERMS_APART),
                            Stream.of(phrases.stream().skip(TERMS_APART).collect(joining(" ")))
                                    .filter(rest -> !rest.isEmpty()))
                    .forEach(match -> where.and(
                            "id IN (SELECT card FROM search_parts WHERE number IN (SELECT rowid FROM search WHERE search MATCH ?))",
                            match));
        }
        List<Card> found = FindCards.first(filter.limit() + 1, where, views);
        Card last = found.size() > filter.limit() ? found.get(filter.limit() - 1) : null;
        return new Page(
                found.stream().limit(filter.limit()).map(CardRow::of).toList(),
                last == null ? null : last.status().ordinal() + ":" + last.position() + ":" + last.number());
    }

    private static List<String> phrases(String query) {
        return Arrays.stream(query.split("(?U)\\s+"))
                .filter(term -> !Words.of(term).isEmpty())
                .map(term -> "\"" + Words.of(term) + "\"" + (term.endsWith("*") ? "*" : ""))
                .distinct()
                .toList();
    }
}

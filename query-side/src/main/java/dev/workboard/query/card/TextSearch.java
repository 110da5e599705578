package dev.workboard.query.card;

import static java.util.stream.Collectors.joining;

import dev.workboard.domain.Json;
import dev.workboard.projection.Tokenizer;
import dev.workboard.query.Lookup;
import dev.workboard.query.Where;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the cards that have a label and hold all of some words. Any text is a valid query: nothing in it is syntax but a closing star. */
public record TextSearch(@Nullable String text, @Nullable String label) {
    public static final TextSearch NONE = new TextSearch(null, null);

    private static final int TERMS_APART = 8;
    /** Finds the parts that hold some words: by the index, and among the latest parts, which that lacks, by their text. */
    private static final String MATCH = """
            SELECT rowid AS found FROM search WHERE search MATCH ?
            UNION ALL SELECT number FROM search_parts WHERE number > (SELECT indexed FROM search_progress)""";

    private static final String HOLDS = " AND instr(' ' || words || ' ', ?)";

    private static final String WITH_PARTS = "id IN (SELECT card FROM search_parts WHERE number IN (%s))";
    private static final String FOUND = "SELECT value FROM json_each(?)";

    /**
     * A condition, in two forms.
     *
     * @param lookUp finds, by {@code keys}, the rows that {@code amongFound} leads from to the cards
     * @param onCard tests one card for {@code probe}
     */
    private record Term(String lookUp, List<String> keys, String amongFound, String onCard, String probe) {
        static Term label(String label) {
            return new Term(
                    "SELECT card AS found FROM card_labels WHERE label = ?",
                    List.of(label),
                    "id IN (" + FOUND + ")",
                    "EXISTS (SELECT 1 FROM card_labels WHERE card = id AND label = ?)",
                    label);
        }

        static Term words(String words, boolean prefix) {
            String probe = " " + words + (prefix ? "" : " ");
            return new Term(
                    MATCH + HOLDS,
                    List.of("\"" + words + "\"" + (prefix ? "*" : ""), probe),
                    WITH_PARTS.formatted(FOUND),
                    "EXISTS (SELECT 1 FROM search_parts WHERE card = id" + HOLDS + ")",
                    probe);
        }

        /** The rows that the term finds, as a JSON array; empty if there are more than this many. */
        Optional<String> atMost(long rows, Lookup views) {
            return views.sql()
                    .first(
                            "SELECT json_group_array(found) FROM (" + lookUp + " LIMIT ?) HAVING count(*) <= ?",
                            row -> row.getString(1),
                            Stream.concat(keys.stream(), Stream.of(rows + 1, rows))
                                    .toArray());
        }
    }

    /** Adds its conditions, in the form that soonest gives {@code wanted} cards. */
    Where addTo(Where where, long wanted, Lookup views) {
        List<Term> terms = text == null ? List.of() : terms(text);
        if (text != null && terms.isEmpty()) {
            return where.andAll("FALSE", List.of());
        }
        narrow(
                where,
                Stream.concat(
                                Stream.ofNullable(label).map(Term::label),
                                terms.stream().limit(TERMS_APART))
                        .toList(),
                wanted,
                views);
        // The first terms may be spread over a card and its comments. The rest of a long query must be in one of them.
        if (terms.size() > TERMS_APART) {
            List<Term> rest = terms.subList(TERMS_APART, terms.size());
            where.andAll(
                    WITH_PARTS.formatted(
                            MATCH + " AND NOT EXISTS (" + FOUND + " WHERE instr(' ' || words || ' ', value) = 0)"),
                    List.of(
                            rest.stream().map(term -> term.keys.get(0)).collect(joining(" ")),
                            Json.MAPPER.writeValueAsString(
                                    rest.stream().map(Term::probe).toList())));
        }
        return where;
    }

    /**
     * A rare term leads straight to its few cards. For a common one it is quicker to go through the cards in order until
     * the page is full. The two cost the same at about the square root of cards times page size.
     */
    private void narrow(Where where, List<Term> terms, long wanted, Lookup views) {
        if (terms.isEmpty()) {
            return;
        }
        long rare = (long) Math.sqrt((double) views.sql().number("SELECT sum(cards) FROM card_counts") * wanted);
        boolean led = false;
        for (Term term : terms) {
            Optional<String> found = led ? Optional.empty() : term.atMost(rare, views);
            if (found.isPresent()) {
                where.and(term.amongFound, found.get());
                led = true;
            } else {
                where.and(term.onCard, term.probe);
            }
        }
    }

    private static List<Term> terms(String query) {
        return Arrays.stream(query.split("(?U)\\s+"))
                .filter(term -> !Tokenizer.of(term).isEmpty())
                .map(term -> Term.words(Tokenizer.of(term), term.endsWith("*")))
                .distinct()
                .toList();
    }
}

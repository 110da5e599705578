package dev.workboard.query.card;

import static java.util.stream.Collectors.joining;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Comment;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Status;
import dev.workboard.projection.Tokenizer;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.query.Where;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one rule for the page's search, filters, counts and "Select all". It treats all cards alike, whatever their status.
 *
 * @param whole only this card and its parts
 * @param text words, each of which must be part of the card's text or its agent's name, or begin its id
 * @param limit the most ids for each status. The counts are always whole.
 */
public record MatchCards(
        @Nullable BoardId board,
        CardSelection columns,
        @Nullable CardId whole,
        String text,
        boolean attention,
        long limit)
        implements Query<MatchCards.Matches> {
    private static final Pattern SPACE = Pattern.compile("(?U)\\s+");

    /** A shorter piece of an id would match cards by chance. */
    private static final Pattern ID_PREFIX = Pattern.compile("[0-9a-f]{8}[0-9a-f-]*");

    public record Matches(Map<String, List<String>> ids, Map<String, Long> counts) {}

    @Override
    public Matches run(Lookup views) {
        List<String> words = SPACE.splitAsStream(folded(text))
                .filter(word -> !word.isEmpty())
                .distinct()
                .toList();
        Where where = columns.where(board, limit, views);
        if (whole != null) {
            where.andAll("(part_of = ? OR id = ?)", List.of(whole, whole));
        }
        if (attention) {
            where.andAll(
                    "(status = ? OR finding_after < ? OR session IS NOT NULL)", List.of(Status.BLOCKED, views.now()));
        }
        words.forEach(word -> where.andAll(
                "(instr(lower(agent), ?) OR id LIKE ? OR EXISTS (SELECT 1 FROM search_parts WHERE card = id AND instr(words, ?)))",
                List.of(word, ID_PREFIX.matcher(word).matches() ? word + "%" : "", Tokenizer.of(word))));
        // The index knows no punctuation, so a word such as "C++" is looked for in the card itself.
        List<String> exact = words.stream()
                .filter(word -> !word.codePoints().allMatch(Character::isLetterOrDigit))
                .toList();
        Matches matches = new Matches(new LinkedHashMap<>(), new LinkedHashMap<>());
        views.sql()
                .each(
                        "SELECT id, status FROM cards" + where + "ORDER BY updated_at DESC, number DESC",
                        row -> Map.entry(
                                row.getString(1), Status.ofCode(row.getInt(2)).toString()),
                        found -> {
                            if (((exact.isEmpty() && !attention)
                                            || passes(views.card(new CardId(found.getKey())), exact, views.now()))
                                    && matches.counts.merge(found.getValue(), 1L, Long::sum) <= limit) {
                                matches.ids
                                        .computeIfAbsent(found.getValue(), status -> new ArrayList<>())
                                        .add(found.getKey());
                            }
                        },
                        where.arguments());
        return matches;
    }

    private boolean passes(Card card, List<String> exact, long now) {
        if (attention
                && card.status() != Status.BLOCKED
                && card.stale() == null
                && FindingView.fresh(card, now).isEmpty()) {
            return false;
        }
        String all = folded(Stream.of(
                        Stream.of(card.id().value(), card.title()),
                        Stream.ofNullable(card.get(Field.NOTES)),
                        Stream.ofNullable(card.get(Field.AGENT_ID)),
                        Stream.ofNullable(card.get(Field.LABELS)).flatMap(List::stream),
                        card.records().comments().stream().map(Comment::body))
                .flatMap(part -> part)
                .collect(joining("\n")));
        return exact.stream().allMatch(all::contains);
    }

    private static String folded(String text) {
        return Normalizer.normalize(
                        Normalizer.normalize(text, Normalizer.Form.NFKD).replaceAll("[\\u0300-\\u036F]", ""),
                        Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT);
    }
}

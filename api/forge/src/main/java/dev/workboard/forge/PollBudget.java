package dev.workboard.forge;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.PullRequest;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Chooses the pull requests that a poll looks at closely. A forge's list shows pushes and reviews but not CI, and each close look costs about four
 * requests. So a poll looks at those that have changed and at a few others in turn, however many are open.
 */
final class PollBudget {
    private static final int UNCHANGED_PER_POLL = 4;
    private static final int CHANGED_PER_POLL = 20;

    /** One that waits for no person, as while its CI is running, is looked at this many times as often. */
    private static final int WEIGHT_OF_PENDING = 4;

    /** What a card and its pull request were like at the last close look, and the poll that took it. */
    private record Seen(long writes, String listed, long poll) {}

    private final Map<CardId, Seen> seen = new ConcurrentHashMap<>();
    private long polls;

    /** Whether a card has been written since it was last looked at. */
    boolean isNews(Card card) {
        Seen last = seen.get(card.id());
        return last == null || last.writes != card.writes();
    }

    /** Chooses among the cards, which are in the order in which they should land. {@code listed} says how the forge's list shows a card's pull request. */
    List<Card> choose(List<Card> cards, Predicate<Card> urgent, Function<Card, String> listed, boolean isPoll) {
        seen.keySet().retainAll(cards.stream().map(Card::id).collect(Collectors.toSet()));
        polls += isPoll ? 1 : 0;
        Set<CardId> chosen = new HashSet<>();
        cards.stream()
                .filter(card -> urgent.test(card) || (isPoll && !seen.containsKey(card.id())))
                .forEach(card -> chosen.add(card.id()));
        if (isPoll) {
            List<Card> known = Values.without(cards, card -> chosen.contains(card.id()));
            known.stream()
                    .filter(card -> !last(card).listed.equals(listed.apply(card)))
                    .limit(CHANGED_PER_POLL)
                    .forEach(card -> chosen.add(card.id()));
            Values.without(known, card -> chosen.contains(card.id())).stream()
                    .filter(card -> !card.archived()
                            && (card.atGate()
                                    || (listed.apply(card).isEmpty()
                                            && card.pullRequest() != null
                                            && card.pullRequest().isOpen())))
                    .sorted(Comparator.comparingLong(this::urgency).reversed())
                    .limit(UNCHANGED_PER_POLL)
                    .forEach(card -> chosen.add(card.id()));
        }
        return cards.stream().filter(card -> chosen.contains(card.id())).toList();
    }

    private Seen last(Card card) {
        return requireNonNull(seen.get(card.id()));
    }

    private long urgency(Card card) {
        PullRequest pull = card.pullRequest();
        boolean pending =
                pull != null && pull.waitsFor() != null && !pull.waitsFor().onPerson();
        return (polls - last(card).poll) * (pending ? WEIGHT_OF_PENDING : 1);
    }

    void lookedAt(Card card, String listed) {
        seen.put(card.id(), new Seen(card.writes(), listed, polls));
    }
}

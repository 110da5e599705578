package dev.workboard.command.importing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardWrite;
import dev.workboard.command.card.PartsRollup;
import dev.workboard.command.guard.CardGuards;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.StreamType;
import dev.workboard.domain.Values;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardEvent.BoardImported;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Link;
import dev.workboard.domain.card.Parts;
import dev.workboard.domain.card.PlanEvent.CardImported;
import dev.workboard.domain.card.RecordEvent.LinkAdded;
import dev.workboard.domain.notification.Subscription;
import dev.workboard.domain.notification.SubscriptionEvent.SubscriptionImported;
import dev.workboard.log.Blobs;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Adds, in one call, whatever the log has never had under these ids. So a second run adds nothing, and does not bring back
 * what was deleted since.
 *
 * @param cards in the order of creation; a position below 0 stands for the end of its column
 * @param blobs the bytes of attachments, by their SHA-256
 * @param progress is told how many cards have been written
 */
public record Import(
        Map<BoardId, BoardImported> boards,
        Map<CardId, CardImported> cards,
        Map<String, SubscriptionImported> subscriptions,
        Map<String, byte[]> blobs,
        boolean dryRun,
        IntConsumer progress)
        implements Command<Import.Summary> {

    /** How many of each were new. {@code looseLinks} counts dependencies and wholes that are not here. */
    public record Summary(int boards, int cards, int subscriptions, int looseLinks) {}

    /**
     * Is thrown at the end of a dry run, so that the call is rolled back. It carries what the import would have added.
     */
    public static final class DryRun extends Refusal {
        private final Summary summary;

        private DryRun(Summary summary) {
            super(Reason.DRY_RUN, "This was a dry run.");
            this.summary = summary;
        }

        public Summary summary() {
            return summary;
        }
    }

    @Override
    public Summary run(Call call) {
        call.liftMemoryLimit();
        List<BoardId> newBoards = boards.keySet().stream()
                .filter(id -> isNew(call, Board.STREAM, id.value()))
                .toList();
        newBoards.forEach(id -> call.write(Board.STREAM, id.value(), List.of(requireNonNull(boards.get(id)))));

        Set<CardId> newCards = cards.keySet().stream()
                .filter(id -> isNew(call, Card.STREAM, id.value()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        int looseLinks = 0;
        int written = 0;
        for (CardId id : newCards) {
            looseLinks += add(call, id, requireNonNull(cards.get(id)), newCards);
            progress.accept(++written);
        }
        newCards.forEach(id -> linkBothSides(call, call.card(id)));
        newCards.forEach(id -> checkParents(call, call.card(id)));
        countParts(call, newCards);

        List<String> newSubscriptions = subscriptions.keySet().stream()
                .filter(id -> isNew(call, Subscription.STREAM, id))
                .toList();
        newSubscriptions.forEach(
                id -> call.write(Subscription.STREAM, id, List.of(requireNonNull(subscriptions.get(id)))));

        Summary summary = new Summary(newBoards.size(), newCards.size(), newSubscriptions.size(), looseLinks);
        if (dryRun) {
            throw new DryRun(summary);
        }
        return summary;
    }

    private static boolean isNew(Call call, StreamType<?, ?> type, String id) {
        return call.log().first(type.stream(id)).isEmpty();
    }

    /**
     * Writes the card. A dependency on a card that this log does not have becomes a plain link, which holds nothing
     * back. Returns the number of such links.
     */
    private int add(Call call, CardId id, CardImported card, Set<CardId> arriving) {
        Predicate<Link> loose = link -> link.dependency()
                && !arriving.contains(link.targetCardId())
                && call.findCard(requireNonNull(link.targetCardId())) == null;
        List<Link> links = card.records().links().stream()
                .map(link -> !loose.test(link)
                        ? link
                        : new Link(
                                link.id(),
                                link.type() == Link.Type.PARENT ? Link.Type.BLOCKED_BY : Link.Type.BLOCKS,
                                link.createdAt(),
                                link.targetCardId(),
                                link.title(),
                                link.url()))
                .toList();
        CardId whole = card.fields().get(Field.PART_OF);
        boolean lacksWhole = whole != null && !arriving.contains(whole) && call.findCard(whole) == null;
        if (lacksWhole) {
            links = Values.plus(
                    links,
                    new Link(
                            call.newId(),
                            Link.Type.RELATES_TO,
                            call.now(),
                            whole,
                            "The epic that it was a part of",
                            null));
        }
        CardGuards guards = call.guards().cards();
        BoardId board = requireNonNullElse(card.fields().get(Field.BOARD_ID), BoardId.DEFAULT);
        call.requireCardsBoard(board);
        long position = card.position() >= 0 ? card.position() : guards.nextPosition(board, card.status());
        Blobs.of(card).forEach(sha256 -> call.putBlob(requireNonNull(blobs.get(sha256))));
        call.write(
                Card.STREAM,
                id.value(),
                List.of(card.placed(
                        guards.nextNumber(),
                        position,
                        lacksWhole ? card.fields().without(Field.PART_OF) : card.fields(),
                        card.records().withLinks(links))));
        return (int) card.records().links().stream().filter(loose).count() + (lacksWhole ? 1 : 0);
    }

    /** Adds the missing side of each dependency that the file names on only one of its two cards. */
    private static void linkBothSides(Call call, Card card) {
        card.parents().stream()
                .map(call::card)
                .filter(parent -> !parent.children().contains(card.id()))
                .forEach(parent -> link(call, parent, Link.Type.CHILD, card.id()));
        card.children().stream()
                .map(call::card)
                .filter(child -> !child.parents().contains(card.id()))
                .forEach(child -> link(call, child, Link.Type.PARENT, card.id()));
    }

    private static void link(Call call, Card card, Link.Type type, CardId target) {
        CardWrite.of(call, card)
                .add(new LinkAdded(new Link(call.newId(), type, call.now(), target, null, null)))
                .commit();
    }

    private static void countParts(Call call, Set<CardId> newCards) {
        Map<CardId, Parts> wholes = new LinkedHashMap<>();
        for (CardId id : newCards) {
            Card card = call.card(id);
            CardId whole = card.get(Field.PART_OF);
            if (whole != null && call.guards().links().dependsOn(id, whole)) {
                throw new Refusal(
                        Refusal.Reason.CYCLE,
                        "The card " + card.describe() + " is a part of itself, or waits for its epic.");
            }
            if (whole != null) {
                wholes.merge(whole, Parts.shareOf(card), Parts::plus);
            }
        }
        wholes.forEach((whole, parts) -> PartsRollup.countImported(call, whole, parts));
    }

    private static void checkParents(Call call, Card card) {
        if ((!card.children().isEmpty() || card.get(Field.PART_OF) != null)
                && card.parents().stream()
                        .anyMatch(parent -> call.guards().links().dependsOn(parent, card.id()))) {
            throw new Refusal(
                    Refusal.Reason.CYCLE, "The card " + card.describe() + " depends on itself, through its parents.");
        }
        if (!card.parents().isEmpty()) { // they may have arrived after it
            call.guards().cards().refresh(card);
        }
    }
}

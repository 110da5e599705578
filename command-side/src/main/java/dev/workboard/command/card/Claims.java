package dev.workboard.command.card;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.Values;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.Orchestration;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Hold;
import dev.workboard.domain.rule.Leases;
import dev.workboard.domain.rule.Readiness;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules for who may claim a card. */
public final class Claims {
    /** This many unassigned cards run at once on a board with a policy and no {@code maxRunning}. */
    private static final int UNASSIGNED_SLOTS = 8;

    private Claims() {}

    /** Lists all that keeps this owner from claiming the card, after its parents and date have moved it. */
    public static List<Hold> holds(Call call, Card card, String owner) {
        List<Hold> holds = new ArrayList<>();
        if (card.archived()) {
            holds.add(new Hold(Refusal.Reason.ARCHIVED, "The card is archived. Restore it first."));
        }
        if (card.parts().total() > 0) {
            holds.add(Readiness.wholeHold(card));
        }
        Readiness readiness = call.guards().cards().readiness(card);
        Status status = readiness.settled(call.now());
        boolean claimed = Leases.claimStands(card, call.now());
        if (status.settles()) {
            holds.addAll(readiness.holds(status, Status.RUNNING, call.now()));
        } else if (!claimed && !card.parents().isEmpty()) {
            holds.add(new Hold(
                    Refusal.Reason.STATUS,
                    "A card with parents must be ready to be claimed, and this one is " + status
                            + ". Promote or reclaim it first."));
        }
        if (claimed) {
            holds.add(
                    new Hold(
                            Refusal.Reason.CLAIMED,
                            card.owner()
                                    + " has already claimed the card. Take another, or reclaim this one if its worker is gone."));
        }
        if (Leases.outOfRetries(card)) {
            holds.add(new Hold(
                    Refusal.Reason.RETRY_BUDGET,
                    "The card has failed " + card.failureCount()
                            + " times, which is more than its maxRetries. Reassign it to reset the count."));
        }
        Budgets.spentToday(call, card.board()).ifPresent(holds::add);
        Budgets.spentOnCard(call, card).ifPresent(holds::add);
        busy(call, owner, card.board(), card.id()).ifPresent(holds::add);
        if (status.starts()) {
            boardFull(call, card.board()).ifPresent(holds::add);
        }
        return holds;
    }

    /** Whether the owner's other cards, on any board, fill the slots that this board allows an owner. */
    public static Optional<Hold> busy(Call call, String owner, BoardId board, @Nullable CardId wanted) {
        List<CardId> others = Values.without(call.guards().cards().mayOccupy(owner), id -> id.equals(wanted));
        int slots = others.isEmpty() ? 1 : slots(call, owner, board);
        List<Card> taken = others.size() < slots
                ? List.of()
                : occupying(call.acrossBoards(), others).limit(slots).toList();
        if (taken.size() < slots) {
            return Optional.empty();
        }
        if (call.findCard(taken.get(0).id()) == null) {
            return Optional.of(
                    new Hold(Refusal.Reason.OWNER_BUSY, owner + " is busy with work that this key cannot see."));
        }
        return Optional.of(new Hold(
                Refusal.Reason.OWNER_BUSY,
                owner + " is busy with " + taken.get(0).describe() + ". Complete, block or release that card first.",
                taken.get(0).id()));
    }

    static Optional<Hold> boardFull(Call call, BoardId board) {
        Integer limit = call.orchestration(board).maxRunning();
        return limit == null
                        || occupying(call, call.guards().cards().running(board))
                                        .limit(limit)
                                        .count()
                                < limit
                ? Optional.empty()
                : Optional.of(new Hold(
                        Refusal.Reason.BOARD_LIMIT,
                        "The board " + board + " has reached its maxRunning of " + limit
                                + ". Wait until a running card ends."));
    }

    private static Stream<Card> occupying(Call call, List<CardId> ids) {
        return ids.stream().map(call::card).filter(card -> Leases.occupies(card, call.now()));
    }

    public static SecretHash hash(String token, Call call) {
        return SecretHash.of(token, call.newId().replace("-", ""));
    }

    /** Returns how many cards an owner may have at once. Under a policy, unassigned cards are limited as a board, and not as one owner, and so are those of the agents that it escalates to. */
    public static int slots(Call call, String owner, BoardId board) {
        Orchestration orchestration = call.orchestration(board);
        Policy policy = call.policy(board);
        return (owner.equals(Card.DISPATCHER) && policy != null)
                        || Escalation.agentsOf(policy).contains(owner)
                ? Math.max(
                        orchestration.slotsPerOwner(), requireNonNullElse(orchestration.maxRunning(), UNASSIGNED_SLOTS))
                : orchestration.slotsPerOwner();
    }
}

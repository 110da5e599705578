package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.ClaimCard;
import dev.workboard.command.card.Claims;
import dev.workboard.command.guard.ReadyQueue;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.rule.Hold;
import dev.workboard.domain.rule.Skills;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Claims the first card, in dispatch order, that is this owner's or unassigned, has all the labels, needs no skill beyond the owner's, and may be claimed. */
public record ClaimNext(
        String ownerId,
        @Nullable BoardId board,
        List<String> labels,
        @Nullable List<String> skills,
        @Nullable Long ttlSeconds)
        implements Command<ClaimNext.Outcome> {

    /** The claim, or else what keeps the owner busy. If both are absent, no card was ready. */
    public record Outcome(
            ClaimCard.@Nullable Claimed claimed, @Nullable Hold busy) {}

    @Override
    public Outcome run(Call call) {
        Hold busy = null;
        ReadyQueue queue = call.guards()
                .ready(
                        call.now(),
                        board,
                        Stream.of(ownerId, Card.DISPATCHER).distinct().toList(),
                        labels,
                        owner -> 0);
        for (ReadyQueue.Candidate candidate = queue.poll(); candidate != null; candidate = queue.poll()) {
            Card card = call.card(candidate.id());
            if (!Skills.missing(card, skills).isEmpty()) {
                // The cards of a lane need the same skills, unless they were found by their labels.
                if (!labels.isEmpty()) {
                    queue.advance(candidate);
                }
                continue;
            }
            List<Hold> holds = Claims.holds(call, card, ownerId);
            if (holds.isEmpty()) {
                return new Outcome(new ClaimCard(card.id(), ownerId, ttlSeconds, null).grant(call, List.of()), null);
            }
            if (holds.stream().noneMatch(StartRules::holdsWholeLane)) {
                queue.advance(candidate);
            }
            busy = holds.stream()
                    .filter(hold ->
                            hold.reason() == Refusal.Reason.OWNER_BUSY || hold.reason() == Refusal.Reason.BUDGET)
                    .findFirst()
                    .orElse(busy);
        }
        return new Outcome(
                null,
                busy != null
                        ? busy
                        : Claims.busy(call, ownerId, boardOfInterest(call), null)
                                .orElse(null));
    }

    /**
     * The board whose limit decides whether the owner is busy when no card was found: the one asked for, else one that
     * the owner works on.
     */
    private BoardId boardOfInterest(Call call) {
        return board != null
                ? board
                : call.guards().cards().mayOccupy(ownerId).stream()
                        .map(call::findCard)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .map(Card::board)
                        .orElseGet(() -> firstBoardOf(call.actor()));
    }

    private static BoardId firstBoardOf(Actor actor) {
        return actor.boards() == null
                ? BoardId.DEFAULT
                : new BoardId(actor.boards().get(0));
    }
}

package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardWrite;
import dev.workboard.command.card.Submissions;
import dev.workboard.command.card.Target;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.Comment;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.RunEvent;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorktreeEvent;
import dev.workboard.domain.rule.Hold;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Begins a round of a card's change with a commit that was made outside its worktree, in the caller's name. The card's worktree lacks it, and is given up.
 *
 * @param afterRound the round that the commit builds on. If another has come since, the commit would drop that work, and is refused.
 */
@SuppressWarnings("ArrayRecordComponent") // commands are never compared
public record SubmitCommit(
        Target target,
        @Nullable Long afterRound,
        String repository,
        @Nullable String summary,
        String message,
        String commit,
        String base,
        byte[] bundle,
        boolean changesNothing,
        List<String> protectedPaths,
        List<Flag> flags,
        List<String> gitAuthors)
        implements Command<Card> {
    @Override
    public Card run(Call call) {
        Card card = target.load(call);
        refuseUnlessOpen(call, card);
        GateEvent.ChangeSubmitted usual = Submissions.of(call, card, repository, null, null);
        CardWrite write = new GateWrite(call, card).abandonMerge().write;
        if (card.launched()) {
            write.add(new RunEvent.RunStopped());
        }
        if (card.worktree() != null) {
            write.add(new WorktreeEvent.WorktreeLost());
        }
        // An agent could name anybody as the author of its commits.
        GateEvent.ChangeSubmitted own = call.actor().type() == Actor.Type.AGENT
                ? usual
                : usual.withCommitsOf(call.actor().id(), gitAuthors);
        write.add(own.by(call.actor().id(), summary == null ? null : new Comment.Remark(call.newId(), summary)))
                .add(new GateEvent.ChangeCommitted(
                        commit,
                        base,
                        call.putBlob(bundle),
                        changesNothing,
                        protectedPaths,
                        message,
                        flags,
                        List.of(),
                        null,
                        null));
        return write.move(Status.REVIEW).commit();
    }

    private void refuseUnlessOpen(Call call, Card card) {
        Policy policy = call.policy(card.board());
        if (policy == null || !repository.equals(policy.repository())) {
            throw new Refusal(Refusal.Reason.CONFLICT, "The card's board no longer lands in " + repository + ".");
        }
        if (card.status() == Status.DONE || card.archived()) {
            throw new Refusal(
                    Refusal.Reason.STATUS,
                    card.describe() + " is " + (card.archived() ? "archived" : "done") + ", so it takes no more work.");
        }
        if (card.change() != null && card.change().beingPushed()) {
            throw new Refusal(
                    Refusal.Reason.LANDING,
                    "The change is landing, without your commit. If it lands, put your commit on a new card.");
        }
        CardChange change = card.change();
        if (afterRound != null
                && change != null
                && change.state() != CardChange.State.LANDED
                && change.round() != afterRound) {
            throw new Refusal(
                    Refusal.Reason.CHANGE_REPLACED,
                    "Your branch was not made from round " + change.round()
                            + ", which would be lost. Run 'workboard checkout' and"
                            + " cherry-pick your commits there, or submit with --replace to drop that work.");
        }
        if (card.launched() && !card.atGate()) {
            throw new Refusal(
                    Refusal.Reason.CLAIMED,
                    card.owner()
                            + " is working on the card in its worktree. Stop it first, or let it complete the card.");
        }

        Hold.refuseAny(call.guards().cards().readiness(card).holds(card.status(), Status.DONE, call.now()));
    }
}

package dev.workboard.command.gate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.card.CardWrite;
import dev.workboard.command.card.Escalation;
import dev.workboard.domain.Text;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.Comment;
import dev.workboard.domain.card.FailureCause;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.ForgeEvent;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.Guidance;
import dev.workboard.domain.card.GuidanceEvent;
import dev.workboard.domain.card.HoldCause;
import dev.workboard.domain.card.LineComment;
import dev.workboard.domain.card.RunEvent;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent;
import dev.workboard.domain.rule.Gate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One write that takes a card's change a step through the gate. */
final class GateWrite {
    static final String WORKBOARD = "workboard";
    private static final int REASON_LIMIT = 20_000;

    final CardWrite write;
    private final Call call;

    GateWrite(Call call, Card card) {
        this.call = call;
        write = CardWrite.of(call, card);
    }

    CardChange change() {
        return requireNonNull(write.card().change());
    }

    Policy policy() {
        return requireNonNullElse(call.policy(write.card().board()), Policy.EMPTY);
    }

    /** Takes a change whose checks have passed as far as its approvals allow. */
    Card advance() {
        CardChange change = change();
        if (!Gate.appliesTo(change, policy()) || !Gate.isApproved(change, policy())) {
            return (change.state() == CardChange.State.IN_REVIEW ? write : write.add(new GateEvent.ReviewAwaited()))
                    .commitIfChanged();
        }
        if (change.withholdsFiles()) {
            return write.add(new GateEvent.WithheldFilesAccepted()).commit();
        }
        stopReviewer();
        return change.repository() == null
                ? land(null)
                : write.add(new GateEvent.ChangeQueued()).commit();
    }

    /** Is {@link #advance} for a change that may be in the queue already, where it keeps its place. */
    Card keepOrAdvance() {
        return change().state() == CardChange.State.LANDING && Gate.isApproved(change(), policy())
                ? write.commit()
                : advance();
    }

    Card land(@Nullable String commit) {
        GuidanceEvent.RevertRequested reverts = Guidance.of(write.card()).reverts();
        if (reverts != null && commit != null) {
            new RecordRevert(reverts.of(), reverts.commit(), commit).run(call);
        }
        write.add(new GateEvent.ChangeLanded(commit));
        return finish();
    }

    Card finish() {
        return write.move(Status.DONE)
                .add(new WorkEvent.CardCompleted(null, write.notification()))
                .commit();
    }

    /** Makes the card ready for the agent that worked on it, or blocks it if it has been returned too often. */
    Card giveBack(CardChange.ReturnCause cause, String by, String reason) {
        return giveBack(cause, by, reason, List.of());
    }

    Card giveBack(CardChange.ReturnCause cause, String by, String reason, List<LineComment> lines) {
        Card card = write.card();
        boolean exhausted = change().returnsInARow() >= policy().allowedReturns();
        if (!by.equals(card.owner())) {
            stopReviewer();
        }
        write.add(new GateEvent.ChangeReturned(cause, by, Text.cut(reason, REASON_LIMIT), exhausted, null));
        if (!lines.isEmpty()) {
            write.add(new GateEvent.LinesCommented(lines));
        }
        if (exhausted) {
            String why =
                    "The change has been returned " + policy().allowedReturns() + " times, and is still not right: "
                            + Text.cut(reason.lines().findFirst().orElse(""), 1000);
            return Escalation.passOn(call, write, change().submission().author(), why) ? write.commit() : block(why);
        }
        return makeReady();
    }

    /** A conflict with work that has landed meanwhile is nobody's fault, so it uses up no round. */
    Card giveBackForConflict(String reason, List<String> paths) {
        stopReviewer();
        write.add(new GateEvent.ChangeReturned(
                CardChange.ReturnCause.CONFLICT, WORKBOARD, Text.cut(reason, REASON_LIMIT), false, paths));
        return makeReady();
    }

    private Card makeReady() {
        Card card = write.card();
        GateEvent.ChangeSubmitted submitted = change().submission();
        if (card.get(Field.AGENT_ID) == null
                && !Escalation.firstAgent(card, policy()).equals(Optional.of(submitted.author()))
                && submitted.workers().contains(submitted.author())
                && !submitted.author().equals(Card.DISPATCHER)) {
            write.edit(Fields.NONE.with(Field.AGENT_ID, submitted.author()));
        }
        return write.move(Status.READY).commit();
    }

    Card giveBackForChecks(List<CheckResult> failed, String where) {
        return giveBack(
                CardChange.ReturnCause.CHECK_FAILED,
                WORKBOARD,
                CheckResult.headline(failed) + where + "." + CheckResult.details(failed, REASON_LIMIT - 3000));
    }

    /** Puts the change back before its checks, unless it is there with no results, so that only the latest run's are shown. */
    GateWrite restartChecks() {
        if (change().state() != CardChange.State.CHECKING || !change().checks().isEmpty()) {
            write.add(new GateEvent.ChecksRestarted(false));
        }
        return this;
    }

    Card hold(String reason, @Nullable HoldCause cause) {
        String cut = Text.cut(reason, 2000);
        return (cut.equals(change().obstacle()) && Objects.equals(cause, change().holdCause())
                        ? write
                        : write.add(new GateEvent.ChangeHeld(cut, cause)))
                .commitIfChanged();
    }

    /** Ends whatever work is going on, and says why on the card. */
    GateWrite stopWork(String why) {
        boolean open = write.card().hasOpenWork();
        stopReviewer();
        if (open) {
            write.add(new WorkEvent.CardReclaimed(new Comment.Remark(call.newId(), why)));
        }
        return this;
    }

    GateWrite abandonMerge() {
        if (write.card().change() != null && !change().landings().isEmpty()) {
            write.add(new ForgeEvent.MergeAbandoned());
        }
        return this;
    }

    /** Blocks the card on the word of a person on its forge. That is no failure of a run, and takes back a change that is under way. */
    Card stopAndBlock(String why) {
        stopWork("The work was stopped on the forge.");
        if (write.card().atGate()) {
            write.add(new GateEvent.ChangeReturned(CardChange.ReturnCause.WITHDRAWN, WORKBOARD, why, true, null));
        }
        return block(why);
    }

    private Card block(String why) {
        return write.move(Status.BLOCKED)
                .add(new WorkEvent.CardFailed(FailureCause.BLOCKED, why, call.newId(), write.notification()))
                .commit();
    }

    void stopReviewer() {
        if (write.card().launched()) {
            write.add(new RunEvent.RunStopped());
        }
    }
}

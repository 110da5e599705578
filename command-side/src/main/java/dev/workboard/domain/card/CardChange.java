package dev.workboard.domain.card;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A card's submitted work, in its latest round.
 *
 * @param since when it entered its state
 * @param snapshot the latest commit of the work. It is of an earlier round until this one's has been made.
 * @param landings the latest commits with which the queue has tried to land it
 * @param returns why earlier rounds ended, oldest first
 * @param revertedBy the commit that has undone the landed one
 * @param findings what the gate has found about it
 * @param holdCause what its obstacle is due to, unless that is the change's own
 * @param turn the conflict for which it was last returned, until it lands or waits behind another
 * @param returnsInARow counts them since the card was last blocked for having had too many
 * @param reviewerRuns how often the board's reviewer has been started in this round
 */
public record CardChange(
        State state,
        long since,
        int round,
        GateEvent.ChangeSubmitted submission,
        @Nullable Snapshot snapshot,
        List<CheckResult> checks,
        List<Approval> approvals,
        @Nullable Overruling override,
        List<GateEvent.LandingPrepared> landings,
        @Nullable String landedCommit,
        @Nullable String revertedBy,
        @Nullable String obstacle,
        @Nullable HoldCause holdCause,
        @Nullable Turn turn,
        List<Return> returns,
        Findings findings,
        int returnsInARow,
        int reviewerRuns) {
    public enum State {
        CHECKING,
        IN_REVIEW,
        LANDING,
        LANDED,
        RETURNED
    }

    /** What a reviewer is, from the least weighty on. An approver is an operator with {@code operator.approvals}. */
    public enum Standing {
        AGENT,
        OPERATOR,
        APPROVER
    }

    public enum ReturnCause {
        CHECK_FAILED,
        CHANGES_REQUESTED,
        CONFLICT,
        /** The work could not be made into a commit. */
        UNUSABLE,
        /** The screen found files that should not land. */
        SCREENED,
        /** The worktree was gone before its content could be committed. */
        LOST,
        /** The board asks for a test that fails without the change, and it brings none. */
        UNPROVEN,
        /** The worker of a scheduled card has found that nothing needs changing. */
        NOT_NEEDED,
        /** The card was moved out of review. */
        WITHDRAWN
    }

    /**
     * What the gate has found about a change.
     *
     * @param screened what the screen has returned the change for
     * @param ofChecks what this round's checks have flagged
     * @param approved those of the checks' flags that the last approval was given with
     * @param recheckedAt when somebody last asked for the checks to be run again, or 0
     * @param passedOn the tip of the branch on which this round's checks have passed
     */
    public record Findings(
            List<Flag> screened,
            List<Flag> ofChecks,
            List<Flag> approved,
            @Nullable TestCounts tests,
            long recheckedAt,
            @Nullable String passedOn) {
        static final Findings NONE = new Findings(List.of(), List.of(), List.of(), null, 0, null);
    }

    /** A card's turn to resolve a conflict, with the approvals that the round before had. */
    public record Turn(int round, List<String> paths, List<Approval> approvals) {}

    public record Snapshot(int round, GateEvent.ChangeCommitted committed) {}

    public record Approval(
            String by,
            Standing standing,
            @Nullable String commit,
            long at,
            @Nullable String comment) {}

    public record Overruling(String by, long at, String reason, boolean land) {}

    public record Return(
            int round,
            ReturnCause cause,
            @Nullable String by,
            long at,
            @Nullable String commit,
            String reason,

            @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
            List<LineComment> lines) {
        Return with(List<LineComment> comments) {
            return new Return(round, cause, by, at, commit, reason, comments);
        }

        public List<LineComment> lineComments() {
            return requireNonNullElse(lines, List.of());
        }
    }

    /** Whether the card is in review, and its change on its way. */
    public boolean underWay() {
        return state != State.LANDED && state != State.RETURNED;
    }

    /** Returns this round's commit, once it has been made. */
    public GateEvent.@Nullable ChangeCommitted committed() {
        return snapshot != null && snapshot.round == round ? snapshot.committed : null;
    }

    public @Nullable String commit() {
        GateEvent.ChangeCommitted committed = committed();
        return committed == null ? null : committed.commit();
    }

    public @Nullable String repository() {
        return submission.repository();
    }

    /** Returns all that a person must see in this round. */
    public List<Flag> flags() {
        GateEvent.ChangeCommitted committed = committed();
        return committed == null
                ? List.of()
                : Stream.concat(committed.flags().stream(), findings.ofChecks.stream())
                        .toList();
    }

    public boolean isHeldFor(HoldCause.Kind kind) {
        return holdCause != null && holdCause.kind() == kind;
    }

    /** Whether the latest round has ended for this cause. */
    public boolean wasReturnedFor(ReturnCause cause) {
        return state == State.RETURNED && returns.get(returns.size() - 1).cause == cause;
    }

    /** Whether this round's commit lacks files that wait for a person's consent. */
    public boolean withholdsFiles() {
        GateEvent.ChangeCommitted committed = committed();
        return committed != null && committed.withheld() != null;
    }

    /** Whether the repository's hook has refused this round's commit message. */
    public boolean messageWasRefused() {
        return checks.stream().anyMatch(check -> check.name().equals(CheckResult.MESSAGE_HOOK) && !check.passed());
    }

    /** Whether the branch may be moving to this change at this moment. */
    public boolean beingPushed() {
        return state == State.LANDING && !landings.isEmpty() && obstacle == null;
    }
}

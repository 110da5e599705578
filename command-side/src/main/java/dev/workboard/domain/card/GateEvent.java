package dev.workboard.domain.card;

import dev.workboard.domain.BlobHash;
import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import dev.workboard.domain.Values;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What happens to a card's change on its way from the worker to the branch. */
public sealed interface GateEvent extends CardEvent {
    /**
     * Begins a round, and voids all earlier checks and approvals.
     *
     * @param workers all who have worked on the card
     * @param commitMessage the one that the worker asked for
     * @param engine that of the run which did the work, if Workboard started it
     * @param people those who have submitted a round of this change by hand
     * @param coAuthors the Git identities of the people whose commits it holds
     */
    record ChangeSubmitted(
            @Retained @Nullable String repository,
            @Retained String author,
            @Retained @Nullable String model,
            @Retained List<String> workers,
            Comment.@Nullable Remark summary,
            @FreeText @Nullable String commitMessage,
            @Retained @Nullable String engine,
            @Retained @Nullable List<String> people,
            @FreeText @Nullable List<String> coAuthors)
            implements GateEvent {
        private static final int MOST_NAMED = 20;

        /** Returns the next round's, which has somebody's own commits and no summary yet. {@code person} is who hands them in, if that is known. */
        public ChangeSubmitted withCommitsOf(@Nullable String person, List<String> identities) {
            return new ChangeSubmitted(
                    repository,
                    author,
                    model,
                    workers,
                    null,
                    commitMessage,
                    engine,
                    joined(people, Stream.ofNullable(person).toList()),
                    joined(coAuthors, identities));
        }

        /** Returns the same in another's name. */
        public ChangeSubmitted by(String other, Comment.@Nullable Remark itsSummary) {
            return new ChangeSubmitted(repository, other, null, workers, itsSummary, null, null, people, coAuthors);
        }

        private static @Nullable List<String> joined(@Nullable List<String> known, List<String> more) {
            List<String> all = Stream.concat(Stream.ofNullable(known).flatMap(List::stream), more.stream())
                    .distinct()
                    .toList();
            return all.isEmpty() ? null : Values.latest(all, MOST_NAMED);
        }
    }

    /** The screen has found these in the submitted work, which the same write returns. Nothing of the work is stored. */
    record ChangeScreened(List<Flag> flags) implements GateEvent {}

    /**
     * The submitted work is now one commit on {@code base}.
     *
     * @param bundle a Git bundle of that commit, from which any node can get it
     * @param protectedPaths some of the protected paths that it touches
     * @param message the message with which it will land, without the trailers; a row of version 1 has none
     * @param flags what else makes it need a person
     * @param leftOut paths of the worktree that are no part of it, because the setup or the checks write them
     * @param withheld the commit that also has the files which wait for a person's consent. Only the worktree has that one.
     * @param samePatch is set if it only resolves the last round's conflict, with the same lines added and removed. That round's approvals then hold.
     */
    record ChangeCommitted(
            @Retained String commit,
            @Retained String base,
            @BlobHash @Nullable String bundle,
            boolean changesNothing,
            @FreeText List<String> protectedPaths,
            @FreeText @Nullable String message,
            List<Flag> flags,
            @FreeText List<String> leftOut,
            @Retained @Nullable String withheld,
            @Nullable Boolean samePatch)
            implements GateEvent {}

    /** A person has agreed to the withheld files, so the whole change is stored and then checked. */
    record WithheldFilesAccepted() implements GateEvent {}

    record CheckRan(CheckResult result) implements GateEvent {}

    /**
     * The checks have passed.
     *
     * @param flags what they and the change's files show that a person must see
     * @param voidsApprovals says that one of those is new since the last approval
     * @param base the tip of the branch on which the change was checked
     */
    record ChecksPassed(
            List<Flag> flags,
            @Nullable TestCounts tests,
            boolean voidsApprovals,
            @Retained String base) implements GateEvent {}

    /** The round's commit goes back to be checked, and keeps its approvals. {@code asked} says that somebody asked for that. */
    record ChecksRestarted(boolean asked) implements GateEvent {}

    /** The checks have passed, if there are any, and the change needs an approval. */
    record ReviewAwaited() implements GateEvent {}

    /** The claim that this write takes is a reviewer's. */
    record ReviewBegun() implements GateEvent {}

    record ChangeApproved(
            @Retained String by,
            CardChange.Standing standing,
            @FreeText @Nullable String comment) implements GateEvent {}

    /** The review on the forge for which this person's approval stood was dismissed. */
    record ApprovalWithdrawn(@Retained String by) implements GateEvent {}

    record ChangeQueued() implements GateEvent {}

    /**
     * The change goes back to its worker, or is not needed.
     *
     * @param exhausted whether the card is blocked, because its rounds are used up
     * @param conflicts is given for a conflict with work that has landed meanwhile, which uses up no round
     */
    record ChangeReturned(
            CardChange.ReturnCause cause,
            @Retained String by,
            @FreeText String reason,
            boolean exhausted,
            @FreeText @Nullable List<String> conflicts)
            implements GateEvent {}

    /** These belong to the request for changes that the same write has just made. */
    record LinesCommented(List<LineComment> lines) implements GateEvent {}

    /** The branch has a commit that undoes the landed one. */
    record ChangeReverted(@Retained String commit) implements GateEvent {}

    /** Something that is not the change's fault keeps it from going on. Without a reason, that is over. */
    record ChangeHeld(
            @FreeText @Nullable String reason, @Nullable HoldCause cause) implements GateEvent {}

    /**
     * Is written before the branch is moved, so that after a crash the branch can be asked whether it was.
     *
     * @param checks those of the last commit of its batch
     * @param contents what its receipt tells about the commit; a row of version 1 has none
     */
    record LandingPrepared(
            @Retained String commit,
            List<CheckResult> checks,
            @Nullable CommitContents contents) implements GateEvent {}

    /** The commit was read back from the branch. A change without a repository has none. */
    record ChangeLanded(@Retained @Nullable String commit) implements GateEvent {}

    record GateOverridden(@Retained String by, @FreeText String reason, boolean land) implements GateEvent {}
}

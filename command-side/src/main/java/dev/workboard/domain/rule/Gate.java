package dev.workboard.domain.rule;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Actor;
import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.HoldCause;
import dev.workboard.domain.card.PlanEvent;
import dev.workboard.domain.card.PullRequest;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.Waiver;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a change still needs under a policy, and which writes of a card would go around that. */
public final class Gate {
    /** After this many runs of the reviewer without a verdict, a change waits for somebody else. */
    private static final int MOST_REVIEWER_RUNS = 2;

    private Gate() {}

    /** Whether the change was submitted to the gate that its board has now. */
    public static boolean appliesTo(CardChange change, @Nullable Policy policy) {
        return policy != null && Policy.gates(policy) && Objects.equals(policy.repository(), change.repository());
    }

    /** Says why the change needs a person whatever the policy's review is. */
    public static Optional<String> whyAPerson(CardChange change) {
        GateEvent.ChangeCommitted committed = change.committed();
        if (committed == null) {
            return Optional.empty();
        }
        List<String> reasons = new ArrayList<>();
        if (!committed.protectedPaths().isEmpty()) {
            reasons.add("It touches the protected " + String.join(", ", committed.protectedPaths()) + ".");
        }
        if (!change.flags().isEmpty()) {
            reasons.add(Flag.describe(change.flags()));
        }
        if (change.withholdsFiles()) {
            reasons.add(
                    "Suspected secrets and new submodules are not stored yet, so the diff lacks them. Read them in the card's worktree: an approval adds them to the change.");
        } else if (committed.changesNothing()) {
            reasons.add("It changes nothing.");
        }
        return reasons.isEmpty() ? Optional.empty() : Optional.of(String.join(" ", reasons));
    }

    /** Returns the least standing that an approval must have, or nothing if the change needs none. */
    public static Optional<CardChange.Standing> neededStanding(CardChange change, Policy policy) {
        if (policy.neededReview() == Policy.Review.HUMAN) {
            return Optional.of(CardChange.Standing.APPROVER);
        }
        if (policy.approvals() != null || whyAPerson(change).isPresent()) {
            return Optional.of(CardChange.Standing.OPERATOR);
        }
        return policy.neededReview() == Policy.Review.ANY ? Optional.of(CardChange.Standing.AGENT) : Optional.empty();
    }

    public static boolean isApproved(CardChange change, Policy policy) {
        return change.override() != null || missingApprovals(change, policy) <= 0;
    }

    private static long missingApprovals(CardChange change, Policy policy) {
        return neededStanding(change, policy)
                .map(needed -> requireNonNullElse(policy.approvals(), 1)
                        - change.approvals().stream()
                                .filter(approval -> approval.standing().compareTo(needed) >= 0)
                                .map(CardChange.Approval::by)
                                .filter(by -> !isBarredFromApproving(by, change, policy))
                                .distinct()
                                .count())
                .orElse(0L);
    }

    /** Where a policy counts approvals, those of whoever has submitted a round of the change do not count. */
    public static boolean isBarredFromApproving(String person, CardChange change, Policy policy) {
        GateEvent.ChangeSubmitted submission = change.submission();
        return policy.approvals() != null
                && (submission.workers().contains(person)
                        || (submission.people() != null && submission.people().contains(person)));
    }

    /** Whether the board's reviewer should be started for the card. */
    public static boolean awaitsReviewer(Card card, @Nullable Policy policy) {
        CardChange change = card.change();
        String reviewer = policy == null ? null : policy.reviewer();
        return reviewer != null
                && change != null
                && change.state() == CardChange.State.IN_REVIEW
                && appliesTo(change, policy)
                && !change.withholdsFiles()
                && card.claim() == null
                && !card.archived()
                && change.reviewerRuns() < MOST_REVIEWER_RUNS
                && !change.submission().workers().contains(reviewer)
                && change.approvals().stream()
                        .noneMatch(approval -> approval.by().equals(reviewer));
    }

    /** Says where a card stands at the gate, and what it waits for. */
    public static Hold standing(Card card, Policy policy) {
        CardChange change = card.change();
        if (change == null || change.state() == CardChange.State.LANDED) {
            return new Hold(Refusal.Reason.GATED, "No work has been submitted. Completing the card submits it.");
        }
        if (change.wasReturnedFor(CardChange.ReturnCause.NOT_NEEDED)) {
            return new Hold(Refusal.Reason.GATED, "Its worker has found that nothing needs changing.");
        }
        if (change.state() == CardChange.State.RETURNED) {
            CardChange.Return last = change.returns().get(change.returns().size() - 1);
            return new Hold(
                    Refusal.Reason.GATED,
                    "Round " + last.round() + " was returned, and the work must be submitted again. "
                            + Text.cut(last.reason().lines().findFirst().orElse(""), 300));
        }
        if (!appliesTo(change, policy)) {
            return new Hold(
                    Refusal.Reason.GATED,
                    "The board's policy has changed since the work was submitted. Move the card to ready, to have it worked on again.");
        }
        if (change.obstacle() != null) {
            return new Hold(
                    change.isHeldFor(HoldCause.Kind.TURN) ? Refusal.Reason.LANDING : Refusal.Reason.REPOSITORY,
                    change.obstacle());
        }
        return switch (change.state()) {
            case CHECKING ->
                new Hold(
                        Refusal.Reason.CHECKING,
                        change.commit() == null
                                ? "Its work is committed as soon as its worker has exited, and then checked."
                                : "Its checks are running, or waiting for their turn.");
            case IN_REVIEW ->
                new Hold(
                        Refusal.Reason.IN_REVIEW,
                        "It awaits the approval of " + reviewers(card, change, policy) + "."
                                + onForge(card).map(where -> " " + where).orElse("")
                                + whyAPerson(change).map(why -> " " + why).orElse(""));
            default -> new Hold(Refusal.Reason.LANDING, onForge(card).orElse("It is in the merge queue."));
        };
    }

    /** Says what a person must do on the forge before a card's pull request can be merged. */
    public static Optional<String> awaitedOnForge(Card card) {
        return Optional.ofNullable(card.pullRequest())
                .filter(pull -> card.atGate() && pull.shows(requireNonNull(card.change())))
                .map(PullRequest::waitsFor)
                .filter(PullRequest.Wait::onPerson)
                .flatMap(any -> onForge(card));
    }

    private static Optional<String> onForge(Card card) {
        return Optional.ofNullable(card.pullRequest())
                .filter(pull -> pull.isOpen() && pull.url() != null)
                .map(pull -> "Its pull request is " + pull.url() + "."
                        + (pull.waitsFor() == null
                                        || !pull.shows(requireNonNull(card.change()))
                                        || requireNonNull(card.change()).state() != CardChange.State.LANDING
                                ? ""
                                : " " + pull.waitsFor().what()));
    }

    private static String reviewers(Card card, CardChange change, Policy policy) {
        String who = switch (neededStanding(change, policy).orElse(CardChange.Standing.AGENT)) {
            case APPROVER -> "a person who may approve";
            case OPERATOR -> "a person";
            case AGENT -> "a person, or an agent that did not work on it";
        };
        long missing = missingApprovals(change, policy);
        if (policy.approvals() != null && policy.approvals() > 1) {
            who = missing + (missing < policy.approvals() ? " more" : "") + (missing == 1 ? " person" : " people");
        }
        return card.claim() == null ? who : who + "; " + card.owner() + " is reviewing it";
    }

    /** Refuses a write that goes around the gate. Every write of a card passes here, whichever command makes it. */
    public static void enforce(
            @Nullable Card before,
            @Nullable Card after,
            List<? extends DomainEvent> events,
            Actor actor,
            Function<BoardId, @Nullable Policy> policyOf) {
        boolean changesBoard =
                before == null || after == null || !before.board().equals(after.board());
        if (after != null
                && after.status() == Status.DONE
                && (before == null || changesBoard || before.status() != Status.DONE)
                && events.stream().noneMatch(Gate::opensGate)) {
            refuseDone(requireNonNullElse(before, after), policyOf.apply(after.board()));
            if (before != null && before.status() != Status.DONE) {
                refuseDone(before, policyOf.apply(before.board()));
            }
        }
        if (before == null) {
            return;
        }
        if (before.change() != null
                && before.change().beingPushed()
                && (after == null || changesBoard || !after.atGate())
                && events.stream().noneMatch(GateEvent.class::isInstance)) {
            throw new Refusal(
                    Refusal.Reason.LANDING,
                    "The change of " + before.describe() + " is being put on its branch. Try again in a moment.");
        }
        if (actor.type() == Actor.Type.AGENT
                && (after == null
                        || changesBoard
                        || shedsParents(before, after)
                        || !Objects.equals(before.get(Field.PART_OF), after.get(Field.PART_OF)))
                && Policy.gates(policyOf.apply(before.board()))) {
            throw new Refusal(
                    Refusal.Reason.GATED,
                    before.describe()
                            + " is on a gated board, so only a person can take it off the board, free it from its parents or make it part of another card.");
        }
    }

    private static boolean opensGate(DomainEvent event) {
        return event instanceof GateEvent.ChangeLanded
                || event instanceof GateEvent.GateOverridden
                || event instanceof PlanEvent.PartsFinished
                || event instanceof PlanEvent.CardImported;
    }

    private static void refuseDone(Card card, @Nullable Policy policy) {
        if (policy != null && Policy.gates(policy)) {
            throw new Refusal(
                    Refusal.Reason.GATED,
                    "On a gated board a card is done only when its change has passed the gate, or by an override. "
                            + standing(card, policy).message());
        }
    }

    private static boolean shedsParents(Card before, Card after) {
        Waiver waiver = after.waiver();
        return (!before.records().links().isEmpty() && !after.parents().containsAll(before.parents()))
                || (waiver != null
                        && !waiver.parents().isEmpty()
                        && !waiver.equals(before.waiver())
                        && (before.waiver() == null
                                || !before.waiver().parents().containsAll(waiver.parents())));
    }
}

package dev.workboard.domain.card;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.Values;
import dev.workboard.domain.card.CardChange.State;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies the gate's events to a card's change. */
final class GateFold {
    private static final int LANDINGS_KEPT = 3;
    private static final int RETURNS_KEPT = 10;

    private final CardDraft card;
    private final CardChange old;
    private State state;
    private CardChange.@Nullable Snapshot snapshot;
    private List<CheckResult> checks;
    private List<CardChange.Approval> approvals;
    private CardChange.@Nullable Overruling override;
    private List<GateEvent.LandingPrepared> landings;
    private @Nullable String landedCommit;
    private @Nullable String revertedBy;
    private @Nullable String obstacle;
    private List<CardChange.Return> returns;
    private @Nullable HoldCause holdCause;
    private CardChange.@Nullable Turn turn;
    private CardChange.Findings findings;
    private int returnsInARow;
    private int reviewerRuns;

    private GateFold(CardDraft card) {
        this.card = card;
        old = requireNonNull(card.change);
        state = old.state();
        snapshot = old.snapshot();
        checks = old.checks();
        approvals = old.approvals();
        override = old.override();
        landings = old.landings();
        landedCommit = old.landedCommit();
        revertedBy = old.revertedBy();
        obstacle = old.obstacle();
        returns = old.returns();
        holdCause = old.holdCause();
        turn = old.turn();
        findings = old.findings();
        returnsInARow = old.returnsInARow();
        reviewerRuns = old.reviewerRuns();
    }

    static void apply(CardDraft card, GateEvent event) {
        if (event instanceof GateEvent.ChangeSubmitted submitted) {
            submit(card, submitted);
        } else {
            new GateFold(card).apply(event).store();
        }
    }

    /** A card that leaves review in any other way than through the gate takes its change back. */
    static void leaveReview(CardDraft card) {
        if (card.change != null && card.change.underWay()) {
            new GateFold(card)
                    .giveBack(CardChange.ReturnCause.WITHDRAWN, null, "The card was moved to " + card.status + ".")
                    .store();
        }
    }

    /** A reviewer's run that had to wait has not had its turn. */
    static void interruptReview(CardDraft card) {
        if (card.change != null && card.change.state() == State.IN_REVIEW) {
            GateFold fold = new GateFold(card);
            fold.reviewerRuns--;
            fold.store();
        }
    }

    static void renewRounds(CardDraft card) {
        if (card.change != null) {
            GateFold fold = new GateFold(card);
            fold.returnsInARow = 0;
            fold.store();
        }
    }

    static void forgetLandings(CardDraft card) {
        GateFold fold = new GateFold(card);
        fold.landings = List.of();
        fold.store();
    }

    private static void submit(CardDraft card, GateEvent.ChangeSubmitted submitted) {
        WorkFold.endWork(card, Outcome.SUBMITTED, Attempt.State.SUCCEEDED, Execution.State.REVIEW, null);
        card.summarise(submitted.summary());
        CardChange last = card.change;
        CardChange open = last == null || last.state() == State.LANDED ? null : last;
        card.change = new CardChange(
                submitted.repository() == null ? State.IN_REVIEW : State.CHECKING,
                card.at,
                last == null ? 1 : last.round() + 1,
                submitted,
                open == null ? null : open.snapshot(),
                List.of(),
                List.of(),
                null,
                List.of(),
                null,
                null,
                null,
                null,
                open == null ? null : open.turn(),
                last == null ? List.of() : last.returns(),
                open == null
                        ? CardChange.Findings.NONE
                        : new CardChange.Findings(
                                open.findings().screened(),
                                List.of(),
                                open.findings().approved(),
                                null,
                                0,
                                null),
                open == null ? 0 : open.returnsInARow(),
                0);
    }

    private GateFold apply(GateEvent event) {
        if (event instanceof GateEvent.ChangeCommitted committed) {
            snapshot = new CardChange.Snapshot(old.round(), committed);
            obstacle = null;
            if (Boolean.TRUE.equals(committed.samePatch()) && turn != null) {
                approvals = turn.approvals();
            }
            CardWorktree.enter(card, CardWorktree.State.COMMITTED);
        } else if (event instanceof GateEvent.ChangeScreened found) {
            List<Flag> screened = Stream.concat(findings.screened().stream(), found.flags().stream())
                    .distinct()
                    .toList();
            findings = new CardChange.Findings(
                    Values.latest(screened, 2 * Flag.MOST), List.of(), findings.approved(), null, 0, null);
        } else if (event instanceof GateEvent.ChecksPassed passed) {
            pass(passed);
        } else if (event instanceof GateEvent.ChecksRestarted restarted) {
            checks = List.of();
            findings = new CardChange.Findings(
                    findings.screened(),
                    List.of(),
                    findings.approved(),
                    null,
                    restarted.asked() ? card.at : findings.recheckedAt(),
                    null);
            enter(State.CHECKING);
        } else if (event instanceof GateEvent.WithheldFilesAccepted) {
            enter(State.CHECKING);
        } else if (event instanceof GateEvent.CheckRan ran) {
            checks = Values.plus(checks, ran.result());
        } else if (event instanceof GateEvent.ReviewAwaited) {
            enter(State.IN_REVIEW);
        } else if (event instanceof GateEvent.ReviewBegun) {
            reviewerRuns++;
        } else if (event instanceof GateEvent.ChangeApproved approved) {
            endReviewOf(approved.by());
            findings = new CardChange.Findings(
                    findings.screened(),
                    findings.ofChecks(),
                    findings.ofChecks(),
                    findings.tests(),
                    findings.recheckedAt(),
                    findings.passedOn());
            approvals = Values.plus(
                    Values.without(
                            approvals,
                            earlier -> earlier.by().equals(approved.by()) && earlier.standing() == approved.standing()),
                    new CardChange.Approval(
                            approved.by(), approved.standing(), old.commit(), card.at, approved.comment()));
        } else if (event instanceof GateEvent.ApprovalWithdrawn withdrawn) {
            approvals = Values.without(approvals, approval -> approval.by().equals(withdrawn.by()));
        } else if (event instanceof GateEvent.ChangeQueued) {
            enter(State.LANDING);
        } else if (event instanceof GateEvent.ChangeReturned returned) {
            endReviewOf(returned.by());
            giveBack(returned.cause(), returned.by(), returned.reason());
            if (returned.conflicts() != null) {
                turn = new CardChange.Turn(old.round(), returned.conflicts(), approvals);
            } else {
                returnsInARow = returned.exhausted() ? 0 : returnsInARow + 1;
            }

        } else if (event instanceof GateEvent.LinesCommented commented) {
            returns = Values.plus(
                    returns.subList(0, returns.size() - 1),
                    returns.get(returns.size() - 1).with(commented.lines()));
        } else if (event instanceof GateEvent.ChangeReverted reverted) {
            revertedBy = reverted.commit();
        } else if (event instanceof GateEvent.ChangeHeld held) {
            obstacle = held.reason();
            holdCause = held.cause();
            turn = holdCause != null && holdCause.kind() == HoldCause.Kind.TURN ? null : turn;
        } else if (event instanceof GateEvent.LandingPrepared prepared) {
            landings = Values.latest(Values.plus(landings, prepared), LANDINGS_KEPT);
            obstacle = null;
        } else if (event instanceof GateEvent.ChangeLanded landed) {
            land(landed.commit());
        } else if (event instanceof GateEvent.GateOverridden overridden) {
            override = new CardChange.Overruling(overridden.by(), card.at, overridden.reason(), overridden.land());
        } else {
            throw CardFold.unknown(event);
        }
        return this;
    }

    private void pass(GateEvent.ChecksPassed passed) {
        if (passed.voidsApprovals()) {
            approvals = List.of();
        }
        findings = new CardChange.Findings(
                findings.screened(),
                passed.flags(),
                findings.approved(),
                passed.tests(),
                findings.recheckedAt(),
                passed.base());
    }

    private void land(@Nullable String commit) {
        landings.stream()
                .filter(landing -> landing.commit().equals(commit))
                .findFirst()
                .ifPresent(landing -> checks = Stream.concat(checks.stream(), landing.checks().stream())
                        .distinct()
                        .toList());
        landings = List.of();
        landedCommit = commit;
        turn = null;
        enter(State.LANDED);
    }

    private GateFold giveBack(CardChange.ReturnCause cause, @Nullable String by, String reason) {
        returns = Values.latest(
                Values.plus(
                        returns, new CardChange.Return(old.round(), cause, by, card.at, old.commit(), reason, null)),
                RETURNS_KEPT);
        enter(State.RETURNED);
        return this;
    }

    /** A reviewer's run is over with its verdict. One that is still going on when the review ends is stopped. */
    private void enter(State next) {
        if (state == State.IN_REVIEW && next != State.IN_REVIEW && card.status == Status.REVIEW) {
            WorkFold.endWork(card, Outcome.STOPPED, Attempt.State.STOPPED, Execution.State.IDLE, null);
        }
        state = next;
        obstacle = null;
    }

    private void endReviewOf(String reviewer) {
        if (card.claim != null && card.claim.ownerId().equals(reviewer)) {
            WorkFold.endWork(card, Outcome.REVIEWED, Attempt.State.SUCCEEDED, Execution.State.REVIEW, null);
        }
    }

    private void store() {
        card.change = new CardChange(
                state,
                state == old.state() ? old.since() : card.at,
                old.round(),
                old.submission(),
                snapshot,
                checks,
                approvals,
                override,
                landings,
                landedCommit,
                revertedBy,
                obstacle,
                obstacle == null ? null : holdCause,
                turn,
                returns,
                findings,
                returnsInARow,
                reviewerRuns);
    }
}

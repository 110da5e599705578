package dev.workboard.client.follow;

import static dev.workboard.client.Rpc.params;

import dev.workboard.client.Backend;
import dev.workboard.client.CardSummary;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.PlainText;
import dev.workboard.client.Rpc;
import dev.workboard.client.Rpcs;
import dev.workboard.domain.Refusal.Reason;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Hold;
import dev.workboard.protocol.dispatch.DispatchOperations;
import dev.workboard.query.board.BoardSummary;
import dev.workboard.query.card.CardView;
import dev.workboard.query.card.ChangeView;
import dev.workboard.query.card.ReadPlan;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows a card and its parts. At each look it tells what is new, asks for what is needed, and fails if the card is stuck. */
public final class CardFollower {
    /** These holds do not pass unless somebody changes a setting. */
    private static final Set<Reason> LASTING_HOLDS = EnumSet.of(
            Reason.NO_RUNTIME,
            Reason.SKILLS,
            Reason.ARCHIVED,
            Reason.AGENT_PAUSED,
            Reason.RETRY_BUDGET,
            Reason.WORKSPACE);

    /** These holds are part of the normal course of work, and not worth a line. */
    private static final Set<Reason> ORDINARY_HOLDS =
            EnumSet.of(Reason.WORKER_EXITING, Reason.CLAIMED, Reason.STATUS, Reason.PARENT_NOT_DONE, Reason.HAS_PARTS);

    /** The server says that it has kept a worktree only after the card is done, so a landed card is watched this much longer. */
    private static final Duration AFTER_LANDING = Duration.ofMillis(1500);

    private final Backend backend;
    private final BoardSummary board;
    private final String id;
    private final FollowListener listener;
    private final Map<String, CardFollower> parts = new HashMap<>();
    private long lastSeenOpen = System.nanoTime() - AFTER_LANDING.toNanos();
    private boolean finished;

    public CardFollower(Backend backend, BoardSummary board, String id, FollowListener listener) {
        this.backend = backend;
        this.board = board;
        this.id = id;
        this.listener = listener;
    }

    /** Returns the failure with which following ends, when the card cannot get done by itself. */
    public static CommandFailure stuck(String id, String why) {
        return new CommandFailure(
                "The card " + PlainText.shortId(id) + " is not done. " + PlainText.oneLine(why), null);
    }

    /** Looks at the card once, and returns whether it is done and all about it has been told. */
    public boolean look() {
        CardView card = read(Rpcs.CARD);
        if (card.parts() != null) {
            finished = lookAtWhole(card);
        } else {
            listener.seen(card);
            attendTo(card);
            finished = isOver(card);
        }
        return finished;
    }

    private boolean lookAtWhole(CardView card) {
        boolean done = card.status() == Status.DONE;
        if (!done) {
            listener.seen(card);
            attendTo(card);
        }
        List<CardSummary> rows = backend.cards().partsOf(id);
        boolean proposed = takeVerdictIfDue(card, rows);
        boolean partsFinished = true;
        for (CardSummary row : rows) {
            boolean awaitsYes = proposed && (row.is(Status.BACKLOG) || row.is(Status.TODO));
            partsFinished &= !awaitsYes && lookAtPart(row);
        }
        if (done && partsFinished) {
            listener.seen(card);
        }
        return isOver(card) && partsFinished;
    }

    /** Returns whether the card's plan awaits a verdict. */
    private boolean takeVerdictIfDue(CardView card, List<CardSummary> rows) {
        if (!Boolean.TRUE.equals(card.plan()) || rows.stream().noneMatch(row -> row.is(Status.BACKLOG))) {
            return false;
        }
        ReadPlan.PlanView plan = read(Rpcs.PLAN);
        if (plan.awaitsApproval()) {
            listener.needsVerdict(card, plan);
        }
        return plan.awaitsApproval();
    }

    private boolean lookAtPart(CardSummary row) {
        CardFollower part = parts.computeIfAbsent(
                row.id(), partId -> new CardFollower(backend, board, partId, listener.forPart(row)));
        try {
            return (part.finished && row.is(Status.DONE)) || part.look();
        } catch (CommandFailure failure) {
            if (failure.hasReason(Reason.CARD_NOT_FOUND)) {
                return false; // The part has just been deleted, and the next look no longer lists it.
            }
            throw failure;
        }
    }

    private boolean isOver(CardView card) {
        if (card.status() != Status.DONE) {
            lastSeenOpen = System.nanoTime();
            return false;
        }
        ChangeView change = card.change();
        return change == null
                || change.landedCommit() == null
                || change.keptWorktree() != null
                || System.nanoTime() - lastSeenOpen >= AFTER_LANDING.toNanos();
    }

    private void attendTo(CardView card) {
        Status status = card.status();
        if (CardSummary.of(card).archived() && status != Status.DONE) {
            throw stuck(id, "It has been archived.");
        }
        if (status == Status.BLOCKED) {
            if (card.question() == null) {
                throw stuck(id, "It is blocked: " + BlockReason.of(card));
            }
            listener.needsAnswer(card.question());
        } else if (status == Status.REVIEW) {
            ChangeView change = card.change();
            if (change == null) {
                throw stuck(id, "The agent ended without completing it, so it waits for a person's review.");
            }
            if (change.state() == CardChange.State.IN_REVIEW && !isWithReviewer()) {
                listener.needsReview(card, change);
            }
        } else if (status != Status.DONE && status != Status.RUNNING && card.parts() == null) {
            getStarted(status);
        }
    }

    private void getStarted(Status status) {
        List<Hold> holds = read(Rpcs.EXPLAIN).holds();
        for (Hold hold : holds) {
            Reason reason = hold.reason();
            if (LASTING_HOLDS.contains(reason) || (reason == Reason.BUDGET && hold.until() == null)) {
                throw stuck(id, hold.message());
            }
            if (reason == Reason.OWNER_BUSY) {
                listener.waits("It waits until its agent has a free slot.");
            } else if (!ORDINARY_HOLDS.contains(reason)) {
                listener.waits(hold.message());
            } else if (reason == Reason.STATUS && holds.size() == 1 && status != Status.READY) {
                listener.waits("It waits in " + PlainText.word(status) + ". To start it: workboard promote "
                        + PlainText.shortId(id));
            }
        }
        if (holds.isEmpty() && !board.dispatchesByItself()) {
            try {
                backend.call(Rpcs.START, params().put("id", id));
            } catch (CommandFailure refused) {
                // Somebody else may have started it first, and then following simply goes on.
                listener.waits(String.valueOf(refused.getMessage()));
            }
        }
    }

    /** The board's reviewer has the first word, unless something keeps it from starting. */
    private boolean isWithReviewer() {
        DispatchOperations.Explanation explained = read(Rpcs.EXPLAIN);
        List<Reason> reasons = explained.holds().stream().map(Hold::reason).toList();
        return !reasons.contains(Reason.IN_REVIEW)
                || (Boolean.TRUE.equals(explained.standing().withReviewer())
                        && reasons.stream()
                                .noneMatch(reason -> LASTING_HOLDS.contains(reason) || reason == Reason.BUDGET));
    }

    private <T> T read(Rpc<T> rpc) {
        return backend.read(rpc, params().put("id", id));
    }
}

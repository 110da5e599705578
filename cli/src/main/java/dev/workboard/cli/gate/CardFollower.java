package dev.workboard.cli.gate;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.cli.terminal.CardLine;
import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.domain.Text;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Follows a card and its parts. At each look it tells what is new, asks for what is needed, and fails if the card is stuck. */
final class CardFollower {
    /** These holds do not pass unless somebody changes a setting. */
    private static final Set<String> LASTING_HOLDS =
            Set.of("no_runtime", "skills", "archived", "agent_paused", "retry_budget", "workspace");

    /** These holds are part of the normal course of work, and not worth a line. */
    private static final Set<String> ORDINARY_HOLDS =
            Set.of("worker_exiting", "claimed", "status", "parent_not_done", "has_parts");

    /** The server says that it has kept a worktree only after the card is done, so a landed card is watched this much longer. */
    private static final Duration AFTER_LANDING = Duration.ofMillis(1500);

    private final FollowedCard followed;
    private final Narrator narrator;
    private final Questions questions;
    private final Map<String, CardFollower> parts = new HashMap<>();
    private long lastSeenOpen = System.nanoTime() - AFTER_LANDING.toNanos();
    private boolean finished;

    CardFollower(FollowedCard followed) {
        this.followed = followed;
        narrator = new Narrator(followed);
        questions = new Questions(followed);
    }

    /** Looks at the card once, and returns whether it is done and all about it has been told. */
    boolean look() {
        JsonNode card = followed.read("cards.get").path("card");
        if (card.has("parts")) {
            finished = lookAtWhole(card);
        } else {
            narrator.tell(card);
            attendTo(card);
            finished = isOver(card);
        }
        return finished;
    }

    private boolean lookAtWhole(JsonNode card) {
        boolean done = status(card).equals("done");
        if (!done) {
            narrator.tell(card);
            attendTo(card);
        }
        List<JsonNode> rows = CardCommand.partsOf(followed.watch().backend(), followed.id());
        boolean proposed = takeVerdictIfDue(card, rows);
        boolean partsFinished = true;
        for (JsonNode row : rows) {
            boolean awaitsYes = proposed && Set.of("backlog", "todo").contains(status(row));
            partsFinished &= !awaitsYes && lookAtPart(row);
        }
        if (done && partsFinished) {
            narrator.tell(card);
        }
        return isOver(card) && partsFinished;
    }

    /** Returns whether the card's plan awaits a verdict. */
    private boolean takeVerdictIfDue(JsonNode card, List<JsonNode> rows) {
        if (!card.path("plan").asBoolean(false)
                || rows.stream().noneMatch(row -> status(row).equals("backlog"))) {
            return false;
        }
        JsonNode plan = followed.read("plans.get");
        boolean due = plan.path("awaitsApproval").asBoolean();
        if (due) {
            questions.takeVerdict(card, plan);
        }
        return due;
    }

    private boolean lookAtPart(JsonNode row) {
        String title = Text.cut(Terminal.oneLine(row.path("title").asString()), 24);
        CardFollower part = parts.computeIfAbsent(
                row.path("id").asString(),
                id -> new CardFollower(new FollowedCard(followed.watch(), id, "[" + title + "] ")));
        try {
            return (part.finished && status(row).equals("done")) || part.look();
        } catch (CommandFailure failure) {
            if (failure.details().get("reason") instanceof JsonNode reason
                    && reason.asString().equals("card_not_found")) {
                return false; // The part has just been deleted, and the next look no longer lists it.
            }
            throw failure;
        }
    }

    private boolean isOver(JsonNode card) {
        if (!status(card).equals("done")) {
            lastSeenOpen = System.nanoTime();
            return false;
        }
        JsonNode change = card.path("change");
        return !change.has("landedCommit")
                || change.has("keptWorktree")
                || System.nanoTime() - lastSeenOpen >= AFTER_LANDING.toNanos();
    }

    private void attendTo(JsonNode card) {
        if (CardLine.archived(card) && !status(card).equals("done")) {
            throw followed.stuck("It has been archived.");
        }
        switch (status(card)) {
            case "done", "running" -> {}
            case "blocked" -> {
                if (!card.has("question")) {
                    throw followed.stuck("It is blocked: " + CardLine.whyBlocked(card));
                }
                questions.takeAnswer(card.path("question"));
            }
            case "review" -> {
                if (!card.has("change")) {
                    throw followed.stuck("The agent ended without completing it, so it waits for a person's review.");
                }
                if (card.at("/change/state").asString().equals("in_review") && !isWithReviewer()) {
                    questions.takeReview(card);
                }
            }
            default -> {
                if (!card.has("parts")) {
                    getStarted(status(card));
                }
            }
        }
    }

    private void getStarted(String status) {
        JsonNode holds = followed.read("cards.explain").path("holds");
        for (JsonNode hold : holds) {
            String reason = hold.path("reason").asString();
            String message = hold.path("message").asString();
            if (LASTING_HOLDS.contains(reason) || (reason.equals("budget") && !hold.has("until"))) {
                throw followed.stuck(message);
            }
            if (reason.equals("owner_busy")) {
                followed.tellOnce("It waits until its agent has a free slot.");
            } else if (!ORDINARY_HOLDS.contains(reason)) {
                followed.tellOnce(message);
            } else if (reason.equals("status") && holds.size() == 1 && !status.equals("ready")) {
                followed.tellOnce("It waits in " + status + ". To start it: workboard promote "
                        + CardLine.shortId(followed.id()));
            }
        }
        if (holds.isEmpty()
                && !followed.watch().board().at("/orchestration/autoDispatch").asBoolean(false)) {
            followed.attempt("cards.start", params());
        }
    }

    /** The board's reviewer has the first word, unless something keeps it from starting. */
    private boolean isWithReviewer() {
        JsonNode explained = followed.read("cards.explain");
        List<String> reasons = explained
                .path("holds")
                .valueStream()
                .map(hold -> hold.path("reason").asString())
                .toList();
        return !reasons.contains("in_review")
                || (explained.path("withReviewer").asBoolean(false)
                        && reasons.stream()
                                .noneMatch(reason -> LASTING_HOLDS.contains(reason) || reason.equals("budget")));
    }

    private static String status(JsonNode card) {
        return card.path("status").asString();
    }
}

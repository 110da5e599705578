package dev.workboard.cli.gate;

import static dev.workboard.cli.backend.Params.params;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.terminal.CardLine;
import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.domain.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Tells what happens to a card at each look, fails if it is stuck, and passes on what the person at the terminal answers. */
final class CardFollower {
    /** These holds do not pass unless somebody changes a setting. */
    private static final Set<String> LASTING_HOLDS =
            Set.of("no_runtime", "skills", "archived", "agent_paused", "retry_budget", "workspace");

    private final Backend backend;
    private final Terminal terminal;
    private final String id;
    private final String prefix;
    private final JsonNode board;
    private final boolean serving;
    private final TypedLines typed;
    private final Set<String> told = new HashSet<>();
    private String status = "ready";

    /** {@code prefix} goes before each line, to tell the parts of a plan apart. */
    CardFollower(Watch watch, String id, String prefix) {
        backend = watch.backend();
        terminal = watch.terminal();
        board = watch.board();
        serving = watch.serving();
        typed = watch.typed();
        this.id = id;
        this.prefix = prefix;
    }

    /** Looks at the card once, and returns it. */
    JsonNode look() {
        JsonNode card = call("get", params()).path("card");
        tellSteps();
        tellChange(card.path("change"));
        status = card.path("status").asString();
        if (!card.has("question") && !card.at("/change/state").asString("").equals("in_review") && !card.has("parts")) {
            typed.endTurn(id);
        }
        switch (status) {
            case "done" -> {
                String commit = card.at("/change/landedCommit").asString("");
                tell(
                        "done",
                        commit.isEmpty()
                                ? "Done."
                                : "Landed as " + commit + ". For its receipt: workboard receipt "
                                        + CardLine.shortId(commit));
            }
            case "blocked" -> takeAnswer(card);
            case "review" -> takeReview(card);
            case "running" -> {}
            default -> {
                if (!card.has("parts")) {
                    getStarted();
                }
            }
        }
        return card;
    }

    private void tellSteps() {
        for (JsonNode run :
                call("logs", params().put("transcripts", true).put("latest", 2)).path("runs")) {
            String runId = run.path("runId").asString();
            tell(runId, "An agent has started.");
            // The last message of a run that goes on may still grow.
            List<JsonNode> entries = run.path("transcript").valueStream().toList();
            for (int index = 0; index < entries.size() - (status.equals("running") ? 1 : 0); index++) {
                JsonNode entry = entries.get(index);
                String kind = entry.path("kind").asString();
                if (kind.equals("tool") || kind.equals("message")) {
                    String text = entry.path("title").asString("").contains("workboard_")
                            ? ""
                            : Text.cut(Terminal.oneLine(entry.path("text").asString()), 160);
                    tell(runId + index, "  " + (entry.path("title").asString("") + " " + text).strip());
                }
            }
        }
    }

    private void tellChange(JsonNode change) {
        for (JsonNode check : change.path("checks")) {
            tell(
                    check.toString(),
                    "Check " + check.path("name").asString()
                            + (check.path("exitCode").asInt() == 0 ? " passed" : " failed") + " on "
                            + CardLine.shortId(check.path("commit").asString()) + ".");
        }
        change.path("approvals")
                .forEach(approval -> tell(
                        approval.toString(),
                        "Approved by " + approval.path("by").asString() + "."));
        change.path("returns")
                .forEach(earlier -> tell(
                        earlier.toString(),
                        "Round " + earlier.path("round").asInt() + " was returned. "
                                + Text.cut(earlier.path("reason").asString().strip(), 1500)));
        if (change.has("obstacle")) {
            tell(change.path("obstacle").asString(), change.path("obstacle").asString());
        }
    }

    private void getStarted() {
        JsonNode holds = call("explain", params()).path("holds");
        for (JsonNode hold : holds) {
            String reason = hold.path("reason").asString();
            String message = hold.path("message").asString();
            if (LASTING_HOLDS.contains(reason) || (reason.equals("budget") && !hold.has("until"))) {
                throw stuck(message);
            }
            if (!Set.of("worker_exiting", "claimed", "status", "parent_not_done", "has_parts")
                    .contains(reason)) {
                tell(message, message);
            }
        }
        if (holds.isEmpty() && !board.at("/orchestration/autoDispatch").asBoolean(false)) {
            attempt("start", params());
        }
    }

    private void takeAnswer(JsonNode card) {
        JsonNode question = card.path("question");
        if (question.isMissingNode()) {
            throw stuck("It is blocked: " + CardLine.whyBlocked(card));
        }
        if (!typed.takeTurn(id)) {
            return;
        }
        String options = question.path("options")
                .valueStream()
                .map(option -> "\n  - " + option.asString())
                .collect(joining());
        tell(
                question.toString(),
                "\n" + question.path("askedBy").asString() + " asks: "
                        + question.path("text").asString() + options + "\nType your answer:");
        awaitLine("It waits for an answer.")
                .ifPresent(answer -> attempt(
                        "answer",
                        params().put("answer", answer)
                                .put("askedAt", question.path("askedAt").asLong())));
    }

    private void takeReview(JsonNode card) {
        JsonNode change = card.path("change");
        if (change.isMissingNode()) {
            throw stuck("The agent ended without completing it, so it waits for a person's review.");
        }
        if (!change.path("state").asString().equals("in_review") || isWithReviewer() || !typed.takeTurn(id)) {
            return;
        }
        String commit = change.path("commit").asString(null);
        if (told.add("review " + change.path("round"))) {
            if (commit != null) {
                DiffCommand.show(call("diff", params()), terminal);
            }
            terminal.print("\n" + prefix
                    + (change.path("needsPerson").asString("") + " Type y to approve, or else what must change:")
                            .strip());
        }
        awaitLine("It waits for a review.").ifPresent(verdict -> {
            if (verdict.matches("(?i)y|yes|a|approve")) {
                attempt("approve", params().put("commit", commit));
            } else if (verdict.matches("(?i)no?")) {
                terminal.print("Say what must change:");
            } else {
                attempt("requestChanges", params().put("commit", commit).put("comment", verdict));
            }
        });
    }

    /** The board's reviewer has the first word, unless something keeps it from starting. */
    private boolean isWithReviewer() {
        JsonNode explained = call("explain", params());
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

    Optional<String> awaitLine(String waitsFor) {
        Optional<String> line = typed.poll();
        if (line.isEmpty() && serving && typed.exhausted()) {
            throw stuck(waitsFor + " Run workboard serve, and see workboard inbox.");
        }
        return line;
    }

    /** Somebody else may have acted first, and then following simply goes on. */
    private void attempt(String method, ObjectNode params) {
        try {
            call(method, params);
        } catch (CommandFailure refused) {
            tell(String.valueOf(refused.getMessage()), String.valueOf(refused.getMessage()));
        }
    }

    CommandFailure stuck(String why) {
        return new CommandFailure("The card " + CardLine.shortId(id) + " is not done. " + Terminal.oneLine(why), null);
    }

    private void tell(String key, String text) {
        if (told.add(key)) {
            terminal.print(text.startsWith("\n") ? "\n" + prefix + text.substring(1) : prefix + text);
        }
    }

    private JsonNode call(String method, ObjectNode params) {
        return backend.call("workboard.cards." + method, params.put("id", id));
    }
}

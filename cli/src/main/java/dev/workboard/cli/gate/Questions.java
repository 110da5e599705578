package dev.workboard.cli.gate;

import static dev.workboard.cli.backend.Params.params;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.terminal.CardLine;
import dev.workboard.cli.terminal.Terminal;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Shows what a card needs from a person, and passes the answer on. Each answer names the very thing that was shown. */
final class Questions {
    private final FollowedCard followed;
    private final Prompt prompt;
    private final Terminal terminal;

    Questions(FollowedCard followed) {
        this.followed = followed;
        prompt = followed.watch().prompt();
        terminal = followed.watch().terminal();
    }

    /** Takes the answer to an agent's question. */
    void takeAnswer(JsonNode question) {
        long askedAt = question.path("askedAt").asLong();
        String subject = "question " + askedAt;
        if (prompt.isFree()) {
            terminal.print("");
            followed.tell(question.path("askedBy").asString() + " asks: "
                    + question.path("text").asString());
            question.path("options").forEach(option -> terminal.print("  - " + option.asString()));
            followed.ask(subject, "Type your answer:");
        }
        followed.answerTo(subject, "It waits for an answer.")
                .ifPresent(answer -> followed.attempt(
                        "cards.answer", params().put("answer", answer).put("askedAt", askedAt)));
    }

    /** Takes the review of a card's change. */
    void takeReview(JsonNode card) {
        JsonNode change = card.path("change");
        String commit = change.path("commit").asString(null);
        String subject = "review " + change.path("round") + " " + commit;
        if (prompt.isFree()) {
            if (commit != null) {
                JsonNode diff = followed.read("cards.diff");
                if (!diff.path("commit").asString().equals(commit)) {
                    return; // The change has just been replaced, and the next look finds the new one.
                }
                DiffCommand.show(diff, terminal);
            }
            terminal.print("");
            showSummary(card);
            if (change.has("needsPerson")) {
                followed.tell(Terminal.oneLine(change.path("needsPerson").asString()));
                if (change.has("worktree")) {
                    followed.tell("Its worktree: "
                            + Terminal.oneLine(change.path("worktree").asString()));
                }
            }
            followed.ask(
                    subject,
                    "Type y to approve" + (commit == null ? "" : " " + CardLine.shortId(commit))
                            + ", or else what must change:");
        }
        followed.answerTo(subject, "It waits for a review.").ifPresent(verdict -> {
            ObjectNode shown = params().put("commit", commit);
            if (verdict.matches("(?i)y|yes|a|approve")) {
                followed.attempt("cards.approve", shown);
            } else if (verdict.matches("(?i)no?")) {
                followed.ask(subject, "Say what must change:");
            } else {
                followed.attempt("cards.requestChanges", shown.put("comment", verdict));
            }
        });
    }

    /** Takes the verdict on a card's plan, and fails if that is no. */
    void takeVerdict(JsonNode card, JsonNode plan) {
        String version = plan.path("version").asString();
        String subject = "plan " + version;
        if (prompt.isFree()) {
            terminal.print("");
            showSummary(card);
            showParts(plan.path("parts"));
            followed.ask(subject, "Type y to start, n to drop it, or else what must change:");
        }
        followed.answerTo(subject, "Its plan waits for a yes.").ifPresent(verdict -> {
            ObjectNode shown = params().put("version", version);
            if (verdict.matches("(?i)y|yes")) {
                followed.attempt("plans.approve", shown);
            } else if (!verdict.matches("(?i)no?")) {
                followed.attempt("plans.revise", shown.put("comment", verdict));
            } else if (followed.attempt("plans.reject", shown)) {
                throw followed.stuck("Its plan was turned down, and it is archived.");
            }
        });
    }

    private void showSummary(JsonNode card) {
        String summary = card.at("/metadata/automation/summary").asString("");
        if (!summary.isEmpty()) {
            followed.tell("The agent's summary:");
            followed.quote(summary);
        }
    }

    private void showParts(JsonNode parts) {
        followed.tell("The plan:");
        for (int index = 0; index < parts.size(); index++) {
            JsonNode part = parts.get(index);
            String after =
                    part.path("after").valueStream().map(JsonNode::asString).collect(joining(", "));
            terminal.print(" " + (index + 1) + ". "
                    + Terminal.oneLine(part.path("title").asString())
                    + (after.isEmpty() ? "" : " (after " + after + ")"));
            followed.quote(part.path("notes").asString(""));
        }
    }
}

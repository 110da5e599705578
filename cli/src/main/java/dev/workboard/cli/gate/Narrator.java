package dev.workboard.cli.gate;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.terminal.AcceptanceLines;
import dev.workboard.cli.terminal.CardLine;
import dev.workboard.cli.terminal.CheckLine;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.domain.Text;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Tells what has happened to a card since the last look: its agent's steps, and the way of its change. */
final class Narrator {
    private final FollowedCard followed;
    private String obstacle = "";

    Narrator(FollowedCard followed) {
        this.followed = followed;
    }

    void tell(JsonNode card) {
        String status = card.path("status").asString();
        JsonNode change = card.path("change");
        AcceptanceLines.of(card.path("acceptance")).forEach(followed::tellOnce);
        tellSteps(status.equals("running"));
        tellChange(change);
        tellHold(change);
        if (status.equals("done")) {
            tellEnd(change);
        }
    }

    private void tellSteps(boolean running) {
        for (JsonNode run : followed.call(
                        "cards.logs", params().put("transcripts", true).put("latest", 2))
                .path("runs")) {
            String runId = run.path("runId").asString();
            followed.tellOnce(runId, "An agent has started.");
            // The last message of a run that goes on may still grow.
            List<JsonNode> entries = run.path("transcript").valueStream().toList();
            for (int index = 0; index < entries.size() - (running ? 1 : 0); index++) {
                JsonNode entry = entries.get(index);
                String kind = entry.path("kind").asString();
                if (kind.equals("tool") || kind.equals("message")) {
                    String title = entry.path("title").asString("");
                    String text = title.contains("workboard_")
                            ? ""
                            : Text.cut(Terminal.oneLine(entry.path("text").asString()), 160);
                    followed.tellOnce(runId + index, "  " + (title + " " + text).strip());
                }
            }
        }
    }

    private void tellHold(JsonNode change) {
        String waitsFor = change.path("waitsFor").asString("");
        if (waitsFor.equals("turn")) {
            followed.tellOnce(
                    "turn " + change.path("round"),
                    "It waits for its turn, while another card resolves a conflict in the same files. That needs nobody.");
        }
        String present = change.path("obstacle").asString("");
        if (present.equals(obstacle)) {
            return;
        }
        if (present.isEmpty()) {
            followed.tell("It is no longer held.");
        } else {
            followed.tell(
                    waitsFor.equals("red_branch")
                            ? "The branch is red. The card is held, and goes on by itself once that is mended:"
                            : "It is held, and goes on by itself once this is mended:");
            followed.quote(present);
        }
        obstacle = present;
    }

    private void tellChange(JsonNode change) {
        for (JsonNode check : change.path("checks")) {
            followed.tellOnce(check.toString(), CheckLine.of(check));
        }
        if (change.has("tests")) {
            followed.tellOnce(
                    "tests " + change.path("round") + change.path("tests"), CheckLine.counts(change.path("tests")));
        }
        for (JsonNode approval : change.path("approvals")) {
            followed.tellOnce(
                    approval.toString(), "Approved by " + approval.path("by").asString() + ".");
        }
        for (JsonNode earlier : change.path("returns")) {
            if (earlier.path("cause").asString().equals("not_needed")) {
                followed.tellOnce(earlier.toString(), earlier.path("reason").asString());
                continue;
            }
            followed.tellOnce(
                    earlier.toString(),
                    "Round " + earlier.path("round").asInt() + " was returned. "
                            + Text.cut(earlier.path("reason").asString().strip(), 1500));
        }
    }

    private void tellEnd(JsonNode change) {
        String commit = change.path("landedCommit").asString("");
        followed.tellOnce(
                commit.isEmpty()
                        ? "Done."
                        : "Landed as " + commit + ". For its receipt: workboard receipt " + CardLine.shortId(commit));
        if (change.has("keptWorktree")) {
            followed.tellOnce("Its worktree has edits that did not land, so it was kept: "
                    + Terminal.oneLine(change.path("keptWorktree").asString()));
        }
    }
}

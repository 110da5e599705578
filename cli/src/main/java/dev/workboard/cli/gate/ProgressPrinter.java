package dev.workboard.cli.gate;

import static dev.workboard.client.Rpc.params;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.cli.terminal.AcceptanceLines;
import dev.workboard.cli.terminal.CheckLine;
import dev.workboard.client.PlainText;
import dev.workboard.client.Rpcs;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.CiResult;
import dev.workboard.domain.card.HoldCause;
import dev.workboard.domain.card.Status;
import dev.workboard.protocol.dispatch.DispatchOperations;
import dev.workboard.query.card.CardView;
import dev.workboard.query.card.ChangeView;
import dev.workboard.query.card.PullRequestView;
import dev.workboard.workers.engine.RunReport;
import dev.workboard.workers.runtime.Transcript;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells what has happened to a card since the last look: its agent's steps, and the way of its change. */
final class ProgressPrinter {
    private final FollowedCard followed;
    private String obstacle = "";

    ProgressPrinter(FollowedCard followed) {
        this.followed = followed;
    }

    void tell(CardView card) {
        ChangeView change = card.change();
        AcceptanceLines.of(card.acceptance()).forEach(followed::tellOnce);
        tellSteps(card.status() == Status.RUNNING);
        if (change != null) {
            tellChange(change);
        }
        tellHold(change);
        if (card.status() == Status.DONE) {
            tellEnd(change);
        }
    }

    private void tellSteps(boolean running) {
        for (DispatchOperations.RunLog run :
                followed.read(Rpcs.LOGS, params().put("transcripts", true).put("latest", 2))) {
            String runId = run.runId();
            followed.tellOnce(runId, "An agent has started.");
            // The last message of a run that goes on may still grow.
            List<Transcript.Entry> entries = requireNonNullElse(run.transcript(), List.of());
            for (int index = 0; index < entries.size() - (running ? 1 : 0); index++) {
                Transcript.Entry entry = entries.get(index);
                if (entry.kind() == RunReport.Kind.TOOL || entry.kind() == RunReport.Kind.MESSAGE) {
                    String title = requireNonNullElse(entry.title(), "");
                    String text = title.contains("workboard_") ? "" : Text.cut(PlainText.oneLine(entry.text()), 160);
                    followed.tellOnce(runId + index, "  " + (title + " " + text).strip());
                }
            }
        }
    }

    private void tellHold(@Nullable ChangeView change) {
        HoldCause.Kind waitsFor = change == null ? null : change.waitsFor();
        if (change != null && waitsFor == HoldCause.Kind.TURN) {
            followed.tellOnce(
                    "turn " + change.round(),
                    "It waits for its turn, while another card resolves a conflict in the same files. That needs nobody.");
        }
        String present = change == null ? "" : requireNonNullElse(change.obstacle(), "");
        if (present.equals(obstacle)) {
            return;
        }
        if (present.isEmpty()) {
            followed.tell("It is no longer held.");
        } else {
            followed.tell(
                    waitsFor == HoldCause.Kind.RED_BRANCH
                            ? "The branch is red. The card is held, and goes on by itself once that is mended:"
                            : "It is held, and goes on by itself once this is mended:");
            followed.quote(present);
        }
        obstacle = present;
    }

    private void tellChange(ChangeView change) {
        for (CheckResult check : change.checks()) {
            followed.tellOnce(check.toString(), CheckLine.of(check));
        }
        if (change.tests() != null) {
            followed.tellOnce("tests " + change.round() + change.tests(), CheckLine.counts(change.tests()));
        }
        if (change.pullRequest() != null) {
            tellPullRequest(change.pullRequest(), change.round());
        }
        for (CardChange.Approval approval : change.approvals()) {
            followed.tellOnce(approval.toString(), "Approved by " + approval.by() + ".");
        }
        for (CardChange.Return earlier : change.returns()) {
            if (earlier.cause() == CardChange.ReturnCause.NOT_NEEDED) {
                followed.tellOnce(earlier.toString(), earlier.reason());
                continue;
            }
            followed.tellOnce(
                    earlier.toString(),
                    "Round " + earlier.round() + " was returned. "
                            + Text.cut(earlier.reason().strip(), 1500));
        }
    }

    private void tellPullRequest(PullRequestView pull, int round) {
        followed.tellOnce("Pull request: " + pull.url());
        for (CiResult result : pull.ci()) {
            if (result.state() != CiResult.State.PENDING) {
                followed.tellOnce(
                        round + " " + result,
                        "CI " + Text.word(result.state()) + ": " + PlainText.oneLine(result.name()));
            }
        }
        if (pull.waitsFor() != null) {
            followed.tellOnce(round + pull.waitsFor(), pull.waitsFor());
        }
    }

    private void tellEnd(@Nullable ChangeView change) {
        String commit = change == null ? "" : requireNonNullElse(change.landedCommit(), "");
        followed.tellOnce(
                commit.isEmpty()
                        ? "Done."
                        : "Landed as " + commit + ". For its receipt: workboard receipt " + PlainText.shortId(commit));
        if (change != null && change.keptWorktree() != null) {
            followed.tellOnce("Its worktree has edits that did not land, so it was kept: "
                    + PlainText.oneLine(change.keptWorktree()));
        }
    }
}

package dev.workboard.delivery.change;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.gate.CreateRevert;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.ScratchRepository;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.PullRequest;
import java.io.IOException;
import java.util.List;

/** Makes the change that undoes a card's landing. It stands on the landed commit, so the gate puts it on the tip, and returns a conflict to an agent. */
public record Reverts(Repositories repositories) {
    public CreateRevert of(Card card, String reason) throws IOException {
        CardChange change = card.change();
        String landed = change == null ? null : change.landedCommit();
        if (change == null || landed == null) {
            throw new Refusal(
                    Refusal.Reason.NO_CHANGE,
                    card.describe() + " has landed no commit, so there is nothing to revert.");
        }
        Project project = repositories.open(requireNonNull(change.repository()));
        String tip = repositories.fetch(project);
        if (!project.copy().has(landed) || !project.copy().isAncestor(landed, tip)) {
            throw new Refusal(
                    Refusal.Reason.CONTENT_GONE,
                    "The commit " + landed + " is no longer on "
                            + project.settings().branch() + ".");
        }
        repositories.obtainBase(project, landed);
        try (ScratchRepository scratch = ScratchRepository.beside(project.copy())) {
            BareRepository store = scratch.repository();
            String before = before(store, card, landed);
            repositories.obtainBase(project, before);
            String subject = store.git.run("log", "-1", "--format=%s", landed, "--");
            String message = CommitMessage.of(
                    "Revert \"" + subject + "\"\n\nThis reverts commit " + landed + ".\n\n" + reason,
                    null,
                    card.title(),
                    null);
            String commit = store.commit(before, landed, message);
            return new CreateRevert(
                    card.id(),
                    landed,
                    reason,
                    message,
                    commit,
                    HandIn.bundle(store, commit, landed),
                    project.protectedFilesIn(store, landed, commit));
        } catch (UnusableChange e) {
            throw new Refusal(Refusal.Reason.CHANGE_REFUSED, String.valueOf(e.getMessage()));
        }
    }

    /** Returns the branch as it was before a landing. A pull request that was rebased has landed as several commits. */
    private static String before(BareRepository store, Card card, String landed) throws IOException {
        List<String> brought = card.landedPullRequest()
                .map(PullRequest::merge)
                .map(PullRequest.Merge::commits)
                .orElse(List.of(landed));
        return store.git
                .run("rev-list", "--first-parent", "--max-count=" + (brought.size() + 1), landed, "--")
                .lines()
                .filter(commit -> !brought.contains(commit))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Refusal.Reason.CONTENT_GONE, "The history before " + landed + " cannot be fetched."));
    }
}

package dev.workboard.delivery.change;

import static java.util.stream.Collectors.joining;

import dev.workboard.delivery.git.Diff;
import dev.workboard.delivery.repository.Project;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.repository.GeneratedFiles;
import dev.workboard.node.config.Repository;
import java.io.IOException;
import java.util.List;

/** What the prompts of a worker and of a reviewer say about their repository. */
final class Briefings {
    private Briefings() {}

    /** {@code lost} says that the worktree of an earlier run is gone. */
    static String ofWorktree(
            Project project, String tip, List<String> conflicts, boolean lost, GeneratedFiles generated)
            throws IOException {
        StringBuilder text = new StringBuilder("""

                ## Your worktree

                You are in a worktree of the repository %s, which has the work of this card's parents. When you complete the card, all that the
                folder holds and Git does not ignore becomes one commit, which goes to the checks. Leave no secrets or scratch files in it, and do not push.
                """.formatted(project.name()));
        if (lost) {
            text.append(
                    "\nThe folder of the last run was lost. This one has only what was submitted before that run, so look at what is there, and do the rest again.\n");
        }
        if (!conflicts.isEmpty()) {
            text.append("\nYour work was put on the branch's tip, and conflicts with it in ")
                    .append(Text.some(conflicts, 50))
                    .append(
                            ". Resolve that first, keeping what the branch has gained, and mark each file with git add or git rm.\n");
        }
        if (!generated.untracked().isEmpty()) {
            text.append("\nThe setup and the checks write ")
                    .append(Text.some(generated.untracked(), 20))
                    .append(". That is left out of the commit, unless you add it with git add --force.\n");
        }
        return text + ofChecks(project.settings()) + ofMessages(project, tip);
    }

    private static String ofMessages(Project project, String tip) throws IOException {
        return "\nGive workboard_complete a commitMessage: a subject of at most 72 characters, and after an empty line why the change was made."
                + " Follow the style of the branch's recent subjects:\n"
                + project
                        .copy()
                        .git
                        .names("log", "-z", "--no-merges", "--max-count=8", "--format=%s", tip, "--")
                        .stream()
                        .map(subject -> "- " + Text.cut(subject, 100) + "\n")
                        .collect(joining());
    }

    private static String ofChecks(Repository settings) {
        return settings.checks().isEmpty()
                ? ""
                : "\nThese checks must pass, so run them before you complete the card:\n"
                        + settings.checks().entrySet().stream()
                                .map(check -> "- " + check.getKey() + ": "
                                        + String.join(" ", check.getValue().words()) + "\n")
                                .collect(joining());
    }

    static String ofReview(String repository, CardChange change, Diff diff) {
        String checks = change.checks().isEmpty()
                ? "It has no checks."
                : "These checks have passed: "
                        + change.checks().stream().map(CheckResult::name).collect(joining(", ")) + ".";
        String rest = diff.truncated()
                ? "\nThat is not all of it. For the rest, run: git diff " + diff.base() + " HEAD\n"
                : "";
        return "\n## The change\n\nYou are in a copy of the repository " + repository + ", at the change's commit "
                + diff.commit() + ". " + checks + "\n\n" + diff.diff() + rest;
    }
}

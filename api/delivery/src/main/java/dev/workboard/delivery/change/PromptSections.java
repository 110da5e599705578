package dev.workboard.delivery.change;

import static java.util.stream.Collectors.joining;

import dev.workboard.delivery.git.Diff;
import dev.workboard.delivery.repository.Project;
import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Acceptance;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.repository.GeneratedFiles;
import dev.workboard.domain.repository.RepositoryState;
import dev.workboard.domain.rule.Gate;
import dev.workboard.node.config.Repository;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the prompts of a worker and of a reviewer say about their repository. */
final class PromptSections {
    private static final int RED_OUTPUT_SHOWN = 6000;

    private PromptSections() {}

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
        return text + ofMessages(project, tip);
    }

    /** Says what the gate will ask of the change, and how the branch stands. */
    static String ofGate(Project project, Card card, Policy policy, Optional<RepositoryState.Baseline> baseline) {
        StringBuilder text = new StringBuilder(ofChecks(project.settings(), baseline)).append("""

                Changed tests are seen. If you edit, skip or delete a test, the branch's own version is run too, and a person is shown what no longer passes.
                So is any change to how the checks run. Adding tests is welcome. Never make a check pass without doing what the card asks.
                """);
        if (project.settings().forge() != null) {
            text.append(
                    "\nThe change then becomes a pull request, which people read. Your summary is posted there, and is your answer to their reviews.\n");
        }
        if (policy.proof() == Policy.Proof.REQUIRED && card.acceptance() == null) {
            text.append(
                    "\nThis board requires proof: bring a test, in a test file, that fails without your change and passes with it.\n");
        }
        if (card.acceptance() != null) {
            Acceptance tests = card.acceptance().tests();
            text.append(
                    tests.hidden()
                            ? "\nHidden acceptance tests are run with the checks. If they fail, you are told only which.\n"
                            : "\nThese acceptance tests must pass, and are put back as they were for every check: "
                                    + String.join(
                                            ", ",
                                            tests.files().stream()
                                                    .map(Acceptance.File::path)
                                                    .toList()) + "\n");
        }
        baseline.map(RepositoryState.Baseline::result)
                .filter(result -> !result.passed())
                .ifPresent(result -> {
                    List<CheckResult> red = Values.without(result.checks(), CheckResult::passed);
                    text.append("\n## The branch is red\n\n")
                            .append(CheckResult.headline(red))
                            .append(" on its commit ")
                            .append(result.commit(), 0, 8)
                            .append(
                                    ", before any change of yours. Mend that only if the card asks for it. Otherwise your change waits until somebody has.")
                            .append(CheckResult.details(red, RED_OUTPUT_SHOWN))
                            .append('\n');
                });
        return text.toString();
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

    /** Where runners check, only a baseline tells the server what their checks are. */
    private static String ofChecks(Repository settings, Optional<RepositoryState.Baseline> baseline) {
        Map<String, List<String>> commands = new LinkedHashMap<>();
        if (settings.checksOnRunners()) {
            baseline.ifPresent(
                    known -> known.result().checks().forEach(check -> commands.put(check.name(), check.command())));
            commands.remove(CheckResult.SETUP);
        } else {
            settings.checks().forEach((name, command) -> commands.put(name, command.words()));
        }
        if (commands.isEmpty()) {
            return settings.checksOnRunners()
                    ? "\nThe project's checks must pass on another machine, so run its tests before you complete the card.\n"
                    : "";
        }
        return "\nThese checks must pass, so run them before you complete the card:\n"
                + commands.entrySet().stream()
                        .map(check -> "- " + check.getKey() + ": " + String.join(" ", check.getValue()) + "\n")
                        .collect(joining());
    }

    static String ofReview(String repository, CardChange change, Diff diff) {
        String checks = change.checks().isEmpty()
                ? "It has no checks."
                : "These checks have passed: "
                        + change.checks().stream()
                                .filter(CheckResult::passed)
                                .map(CheckResult::name)
                                .collect(joining(", "))
                        + ".";
        String rest = diff.truncated()
                ? "\nThat is not all of it. For the rest, run: git diff " + diff.base() + " HEAD\n"
                : "";
        return "\n## The change\n\nYou are in a copy of the repository " + repository + ", at the change's commit "
                + diff.commit()
                + ". It lacks the settings and instructions of coding agents, such as AGENTS.md; git show has them. "
                + checks
                + Gate.whyAPerson(change)
                        .map(why -> " Look closely at this: " + why)
                        .orElse("") + "\n\n" + diff.diff() + rest;
    }
}

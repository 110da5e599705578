package dev.workboard.delivery.gate;

import static java.util.stream.Collectors.joining;

import dev.workboard.delivery.git.Diff;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.node.config.Repository;

/** What the prompts of a worker and of a reviewer say about their repository. */
final class Briefings {
    private Briefings() {}

    static String ofWorktree(String repository) {
        return """

                ## Your worktree

                You are in a worktree of the repository %s, which has the work of this card's parents. When you complete the card, all that the
                folder holds is committed for you, and goes to the checks and to review. Do not push. If the work was returned, the branch's tip has been
                merged in: resolve any conflict markers first.
                """.formatted(repository);
    }

    static String ofChecks(Repository settings) {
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

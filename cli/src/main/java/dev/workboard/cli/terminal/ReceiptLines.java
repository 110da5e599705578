package dev.workboard.cli.terminal;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.workboard.client.PlainText;
import dev.workboard.delivery.receipt.Statement;
import dev.workboard.domain.Dollars;
import dev.workboard.domain.card.CardChange;
import dev.workboard.query.card.AcceptanceView;
import dev.workboard.query.card.UsageSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells in plain words what a receipt's statement says. What an older receipt does not record is left unsaid. */
public final class ReceiptLines {
    private final Statement.Delivery delivery;
    private final Statement.@Nullable Findings findings;
    private final List<String> lines = new ArrayList<>();

    private ReceiptLines(Statement.Delivery delivery) {
        this.delivery = delivery;
        // The findings' fields lie among the delivery's own, so those of an older receipt are read as a record of
        // nulls.
        findings = Optional.ofNullable(delivery.findings())
                .filter(found -> Objects.nonNull(found.tree()))
                .orElse(null);
    }

    /** The first line names the commit and its repository. */
    public static String of(Statement statement) {
        Statement.Subject subject = statement.subject().get(0);
        Statement.Delivery delivery = statement.predicate();
        ReceiptLines receipt = new ReceiptLines(delivery);
        receipt.lines.add(subject.digest().gitCommit() + " in " + subject.name() + ".");
        receipt.tellWork();
        receipt.tellChecks();
        receipt.lines.addAll(HostLines.of(delivery.hostsReached(), List.of()));
        receipt.tellConcerns();
        receipt.tellReview();
        Optional.ofNullable(delivery.pullRequest()).ifPresent(receipt::tellPullRequest);
        receipt.lines.add("The log then had the head " + delivery.log().position() + ":"
                + delivery.log().hash());
        return receipt.lines.stream().map(PlainText::oneLine).collect(joining("\n"));
    }

    private void tellWork() {
        lines.add("It landed at " + EventLine.time(delivery.landedAt()) + ", for the card "
                + delivery.card().id() + " on the board " + delivery.card().boardId() + ".");
        String model = requireNonNullElse(delivery.author().model(), "");
        UsageSummary usage = delivery.usage();
        lines.add("It was made by " + delivery.author().agentId() + (model.isEmpty() ? "" : " with the model " + model)
                + ", in round " + delivery.change().round() + "."
                + (usage != null && usage.costUsd() != null
                        ? " The card cost " + (usage.unpricedTokens() != null ? "at least " : "")
                                + Dollars.format(Dollars.toMicros(usage.costUsd())) + "."
                        : ""));
    }

    private void tellChecks() {
        delivery.checks().forEach(check -> lines.add(CheckLine.of(check)));
        if (delivery.checks().isEmpty()) {
            lines.add("No check ran.");
        } else if (findings != null) {
            lines.add(
                    delivery.pullRequest() == null || delivery.pullRequest().landedTreeWasChecked()
                            ? checkedTree(findings.tree(), findings.checkedTree())
                            : "The tree that landed, " + findings.tree()
                                    + ", is not the one on which these checks passed.");
        }
        if (findings != null && findings.tests() != null) {
            lines.add(CheckLine.counts(findings.tests()));
        }
        Statement.AcceptanceTests tests = findings == null ? null : findings.acceptance();
        if (tests != null) {
            List<AcceptanceView.AcceptanceFile> files = tests.files().stream()
                    .map(file -> new AcceptanceView.AcceptanceFile(file.path(), file.sha256()))
                    .toList();
            lines.addAll(AcceptanceLines.of(new AcceptanceView(files, tests.hidden(), tests.passedWithoutChange())));
        }
    }

    private static String checkedTree(String tree, @Nullable String checked) {
        if (checked == null) {
            return "The merge queue ran no check before it landed the tree " + tree + ".";
        }
        return checked.equals(tree)
                ? "The last checks ran on the very tree that landed, " + tree + "."
                : "It landed together with later changes. The last checks ran on the tree that has them all, " + checked
                        + ", and not on its own, " + tree + ".";
    }

    private void tellPullRequest(Statement.Merged pull) {
        lines.add("It landed through " + pull.url()
                + (pull.mergedBy() == null ? "" : ", which " + pull.mergedBy() + " merged") + "."
                + (pull.approvers().isEmpty()
                        ? ""
                        : " It was approved there by " + String.join(", ", pull.approvers()) + "."));
        pull.ci()
                .forEach(result -> lines.add("CI " + PlainText.word(result.state())
                        + (Boolean.TRUE.equals(result.flaky()) ? " at its second try: " : ": ") + result.name()));
    }

    private void tellConcerns() {
        if (findings == null) {
            return;
        }
        if (!findings.guardedFiles().isEmpty()) {
            lines.add("It changes the guarded files " + String.join(", ", findings.guardedFiles()) + ".");
        } else if (delivery.override() == null) {
            lines.add("It changes no guarded file.");
        }
        if (!findings.flags().isEmpty()) {
            lines.add("It was flagged for a person as: "
                    + findings.flags().stream()
                            .map(PlainText::word)
                            .collect(joining(", "))
                            .replace('_', ' ') + ".");
        }
    }

    private void tellReview() {
        delivery.approvals()
                .forEach(approval -> lines.add("It was approved by " + approval.by()
                        + (approval.standing() == CardChange.Standing.AGENT ? ", an agent." : ", a person.")));
        if (delivery.override() != null) {
            lines.add("The gate was OVERRIDDEN by " + delivery.override().by() + ".");
        } else if (delivery.approvals().isEmpty()) {
            lines.add("It landed without an approval.");
        }
    }
}

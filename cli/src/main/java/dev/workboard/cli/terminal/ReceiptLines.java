package dev.workboard.cli.terminal;

import static java.util.stream.Collectors.joining;

import dev.workboard.domain.Dollars;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Tells in plain words what a receipt's statement says. What an older receipt does not record is left unsaid. */
public final class ReceiptLines {
    private final JsonNode delivery;
    private final List<String> lines = new ArrayList<>();

    private ReceiptLines(JsonNode statement) {
        delivery = statement.path("predicate");
    }

    /** Names the commit and its repository. */
    public static String subjectOf(JsonNode statement) {
        return Terminal.oneLine(statement.at("/subject/0/digest/gitCommit").asString("") + " in "
                + statement.at("/subject/0/name").asString(""));
    }

    public static String of(JsonNode statement) {
        ReceiptLines receipt = new ReceiptLines(statement);
        receipt.tellWork();
        receipt.tellChecks();
        receipt.lines.addAll(HostLines.of(receipt.delivery.path("hostsReached"), MissingNode.getInstance()));
        receipt.tellConcerns();
        receipt.tellReview();
        receipt.lines.add(
                "The log then had the head " + receipt.text("/log/position") + ":" + receipt.text("/log/hash"));
        return receipt.lines.stream().map(Terminal::oneLine).collect(joining("\n"));
    }

    private void tellWork() {
        lines.add("It landed at " + EventLine.time(delivery.path("landedAt").asLong(0)) + ", for the card "
                + text("/card/id") + " on the board " + text("/card/boardId") + ".");
        JsonNode cost = delivery.at("/usage/costUsd");
        lines.add("It was made by " + text("/author/agentId")
                + (text("/author/model").isEmpty() ? "" : " with the model " + text("/author/model"))
                + ", in round " + text("/change/round") + "."
                + (cost.isNumber()
                        ? " The card cost " + (delivery.path("usage").has("unpricedTokens") ? "at least " : "")
                                + Dollars.format(Dollars.toMicros(cost.asDouble())) + "."
                        : ""));
    }

    private void tellChecks() {
        delivery.path("checks").forEach(check -> lines.add(CheckLine.of(check)));
        if (delivery.path("checks").isEmpty()) {
            lines.add("No check ran.");
        } else if (delivery.has("tree")) {
            lines.add(checkedTree());
        }
        if (delivery.has("tests")) {
            lines.add(CheckLine.counts(delivery.path("tests")));
        }
        lines.addAll(AcceptanceLines.of(delivery.path("acceptance")));
    }

    private String checkedTree() {
        if (!delivery.has("checkedTree")) {
            return "The merge queue ran no check before it landed the tree " + text("/tree") + ".";
        }
        return text("/checkedTree").equals(text("/tree"))
                ? "The last checks ran on the very tree that landed, " + text("/tree") + "."
                : "It landed together with later changes. The last checks ran on the tree that has them all, "
                        + text("/checkedTree") + ", and not on its own, " + text("/tree") + ".";
    }

    private void tellConcerns() {
        if (!delivery.path("guardedFiles").isEmpty()) {
            lines.add("It changes the guarded files " + list("guardedFiles") + ".");
        } else if (delivery.has("guardedFiles") && !delivery.has("override")) {
            lines.add("It changes no guarded file.");
        }
        if (!delivery.path("flags").isEmpty()) {
            lines.add("It was flagged for a person as: " + list("flags").replace('_', ' ') + ".");
        }
    }

    private void tellReview() {
        delivery.path("approvals")
                .forEach(approval -> lines.add("It was approved by "
                        + approval.path("by").asString("")
                        + (approval.path("standing").asString("").equals("agent") ? ", an agent." : ", a person.")));
        if (delivery.has("override")) {
            lines.add("The gate was OVERRIDDEN by " + text("/override/by") + ".");
        } else if (delivery.path("approvals").isEmpty()) {
            lines.add("It landed without an approval.");
        }
    }

    private String text(String pointer) {
        return delivery.at(pointer).asString("");
    }

    private String list(String name) {
        return delivery.path(name).valueStream().map(item -> item.asString("")).collect(joining(", "));
    }
}

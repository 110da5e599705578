package dev.workboard.cli.card;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.cli.subcommand.MomentOption;
import dev.workboard.cli.terminal.AcceptanceLines;
import dev.workboard.cli.terminal.CardLine;
import dev.workboard.cli.terminal.CheckLine;
import dev.workboard.cli.terminal.HostLines;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.domain.Dollars;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(description = "Show a card, with its notes, its acceptance tests and the checks of its change.")
public final class ShowCommand extends CardCommand {
    @Option(names = "--at", paramLabel = "WHEN", description = "As it was at " + MomentOption.FORMS)
    @Nullable
    String at;

    @Override
    protected void run(Backend backend) {
        JsonNode answer = at == null
                ? find(backend, card)
                : backend.call(
                        "workboard.cards.get", MomentOption.at(at, params().put("id", idEvenIfDeleted(backend))));
        printCard(answer);
        if (!json) {
            describe(backend, answer.path("card"));
        }
    }

    private void describeChange(JsonNode change) {
        change.path("checks").forEach(check -> terminal.print(CheckLine.of(check)));
        if (change.has("tests")) {
            terminal.print(CheckLine.counts(change.path("tests")));
        }
        if (change.path("state").asString("").equals("in_review") && change.has("needsPerson")) {
            terminal.print(Terminal.oneLine(
                    "It needs a person. " + change.path("needsPerson").asString()));
        }
        if (change.has("obstacle")) {
            terminal.print("It is held:");
            change.path("obstacle").asString().lines().forEach(line -> terminal.print("      " + line));
        } else if (change.path("waitsFor").asString("").equals("turn")) {
            terminal.print("It waits for its turn, while another card resolves a conflict in the same files.");
        }
    }

    private void describe(Backend backend, JsonNode shown) {
        if (shown.has("notes")) {
            terminal.print(shown.path("notes").asString());
        }
        if (shown.has("question")) {
            terminal.print("It asks: " + shown.at("/question/text").asString());
        } else if (shown.path("status").asString().equals("blocked")) {
            terminal.print("It is blocked: " + CardLine.whyBlocked(shown));
        }
        AcceptanceLines.of(shown.path("acceptance")).forEach(terminal::print);
        describeChange(shown.path("change"));
        HostLines.of(shown.at("/hosts/reached"), shown.at("/hosts/refused")).forEach(terminal::print);
        if (shown.at("/hosts/truncated").asBoolean(false)) {
            terminal.print("There were more hosts than these.");
        }
        if (shown.has("partOf")) {
            terminal.print(
                    "It is a part of " + CardLine.shortId(shown.path("partOf").asString()) + ".");
        }
        if (shown.has("parts")) {
            terminal.print(shown.at("/parts/done").asInt() + " of its "
                    + shown.at("/parts/total").asInt() + " parts are done."
                    + (shown.at("/partsUsage/costUsd").isNumber()
                            ? " They have cost "
                                    + Dollars.format(Dollars.toMicros(
                                            shown.at("/partsUsage/costUsd").asDouble())) + "."
                            : ""));
            if (at == null) {
                partsOf(backend, shown.path("id").asString()).forEach(part -> terminal.print("  " + CardLine.of(part)));
            }
        }
    }
}

package dev.workboard.cli.gate;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.cli.terminal.Terminal;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(description = "Show the diff of a card's submitted change.")
public final class DiffCommand extends CardCommand {
    @Override
    protected void run(Backend backend) {
        JsonNode answer = backend.call("workboard.cards.diff", params().put("id", idOf(backend, card)));
        print(answer, () -> show(answer, terminal));
    }

    static void show(JsonNode diff, Terminal terminal) {
        terminal.print(
                diff.path("files").isEmpty()
                        ? "It changes nothing."
                        : diff.path("diff").asString().stripTrailing());
        terminal.out().flush(); // The warnings below must follow the diff on the screen.
        diff.path("files")
                .valueStream()
                .filter(file -> file.path("tooLarge").asBoolean())
                .forEach(file -> terminal.report(Terminal.oneLine(
                                file.path("path").asString()) + " has changed too, and is too large to show."));
        if (diff.path("truncated").asBoolean()) {
            terminal.report("This is not the whole diff.");
        }
    }
}

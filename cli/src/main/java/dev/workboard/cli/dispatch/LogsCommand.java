package dev.workboard.cli.dispatch;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.CardCommand;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(description = "Show what a card's latest workers printed.")
public final class LogsCommand extends CardCommand {
    @Override
    protected void run(Backend backend) {
        JsonNode answer = backend.call("workboard.cards.logs", cardParams(backend));
        print(answer, () -> {
            if (answer.path("runs").isEmpty()) {
                terminal.report("No worker has been started for this card.");
            }
            for (JsonNode run : answer.path("runs")) {
                terminal.print("--- run " + run.path("runId").asString()
                        + (run.path("truncated").asBoolean() ? " (its start was cut)" : "") + " ---");
                terminal.print(run.path("output")
                        .asString()
                        .replaceAll("\\e\\[[0-9;]*m", "")
                        .stripTrailing());
            }
        });
    }
}

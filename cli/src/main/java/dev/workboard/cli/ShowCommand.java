package dev.workboard.cli;

import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(description = "Show a card and its notes.")
final class ShowCommand extends CardCommand {
    @Override
    void run(Backend backend) {
        JsonNode answer = find(backend, card);
        printCard(answer);
        if (!json && answer.path("card").has("notes")) {
            terminal.print(answer.path("card").path("notes").asString());
        }
    }
}

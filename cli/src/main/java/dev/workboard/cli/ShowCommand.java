package dev.workboard.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(description = "Show a card and its notes.")
final class ShowCommand extends CardCommand {
    @Option(names = "--at", paramLabel = "WHEN", description = "As it was at " + When.FORMS)
    @Nullable
    String at;

    @Override
    void run(Backend backend) {
        JsonNode answer = at == null
                ? find(backend, card)
                : backend.call("workboard.cards.get", When.at(at, params().put("id", anyId(backend))));
        printCard(answer);
        if (!json && answer.path("card").has("notes")) {
            terminal.print(answer.path("card").path("notes").asString());
        }
    }
}

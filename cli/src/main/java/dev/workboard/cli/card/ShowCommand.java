package dev.workboard.cli.card;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.cli.subcommand.MomentOption;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(description = "Show a card and its notes.")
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
        if (!json && answer.path("card").has("notes")) {
            terminal.print(answer.path("card").path("notes").asString());
        }
        if (!json && answer.path("card").has("question")) {
            terminal.print("It asks: "
                    + answer.path("card").path("question").path("text").asString());
        }
    }
}

package dev.workboard.cli.dispatch;

import static dev.workboard.client.Rpc.params;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Give a card's worker a message while it works.")
public final class SteerCommand extends CardCommand {
    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "TEXT",
            description = "The message. A dash reads standard input.")
    List<String> words = List.of();

    private String message = "";

    @Override
    protected void readInput() {
        message = terminal.textOf(String.join(" ", words));
    }

    @Override
    protected void run(Backend backend) {
        printCard(backend.call(
                Rpcs.STEER, params().put("id", backend.cards().idOf(card)).put("message", message)));
    }
}

package dev.workboard.cli.gate;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.CardCommand;
import picocli.CommandLine.Command;

@Command(description = "Run the checks of a card's change again, with no new run of its worker.")
public final class RecheckCommand extends CardCommand {
    @Override
    protected void run(Backend backend) {
        printCard(backend.call("workboard.cards.recheck", params().put("id", idOf(backend, card))));
    }
}

package dev.workboard.cli.gate;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.cli.terminal.CardLine;
import picocli.CommandLine.Command;

@Command(description = "Run the checks of a card's change again, with no new run of its worker.")
public final class RecheckCommand extends CardCommand {
    @Override
    protected void run(Backend backend) {
        String id = idOf(backend, card);
        printCard(backend.call("workboard.cards.recheck", params().put("id", id)));
        terminal.report("Its checks run again. To watch them: workboard follow " + CardLine.shortId(id));
    }
}

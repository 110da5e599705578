package dev.workboard.cli.dispatch;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
import picocli.CommandLine.Command;

@Command(description = "End a card's worker, and block the card.")
public final class StopCommand extends CardCommand {
    @Override
    protected void run(Backend backend) {
        printCard(backend.call(Rpcs.STOP, cardParams(backend)));
    }
}

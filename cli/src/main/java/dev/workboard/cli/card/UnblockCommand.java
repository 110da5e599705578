package dev.workboard.cli.card;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
import picocli.CommandLine.Command;

@Command(description = "Send a blocked card back to todo.")
public final class UnblockCommand extends CardCommand {

    @Override
    protected void run(Backend backend) {
        printCard(backend.call(Rpcs.UNBLOCK, cardParams(backend)));
    }
}

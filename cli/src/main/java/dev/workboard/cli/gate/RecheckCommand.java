package dev.workboard.cli.gate;

import static dev.workboard.client.Rpc.params;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.PlainText;
import dev.workboard.client.Rpcs;
import picocli.CommandLine.Command;

@Command(description = "Run the checks of a card's change again, with no new run of its worker.")
public final class RecheckCommand extends CardCommand {
    @Override
    protected void run(Backend backend) {
        String id = backend.cards().idOf(card);
        printCard(backend.call(Rpcs.RECHECK, params().put("id", id)));
        terminal.report("Its checks run again. To watch them: workboard follow " + PlainText.shortId(id));
    }
}

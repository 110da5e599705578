package dev.workboard.cli.gate;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.PlainText;
import dev.workboard.setup.checkout.CardBranch;
import picocli.CommandLine.Command;

@Command(description = "Put a card's work on a branch of this checkout, and switch to it.")
public final class CheckoutCommand extends CardCommand {
    @Override
    protected void run(Backend backend) {
        String id = backend.cards().idOf(card);
        terminal.print(CardBranch.in(backend, id, terminal.environment()).checkOut());
        terminal.print("Commit your changes, then hand them in with: workboard submit " + PlainText.shortId(id));
    }
}

package dev.workboard.cli.card;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.CardCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Give up the claim on a card, with no failure.")
public final class ReleaseCommand extends CardCommand {
    @Option(names = "--status", paramLabel = "STATUS", description = "Where the card goes. Default: ready.")
    String status = "ready";

    @Mixin
    ClaimToken token = new ClaimToken();

    @Override
    protected void run(Backend backend) {
        printCard(backend.call(
                "workboard.cards.release", token.addTo(cardParams(backend)).put("status", status)));
    }
}

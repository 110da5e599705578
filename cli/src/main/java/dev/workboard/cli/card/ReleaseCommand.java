package dev.workboard.cli.card;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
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
        printCard(backend.call(Rpcs.RELEASE, token.addTo(cardParams(backend)).put("status", status)));
    }
}

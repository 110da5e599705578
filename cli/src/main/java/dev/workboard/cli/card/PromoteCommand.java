package dev.workboard.cli.card;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Make a card ready.")
public final class PromoteCommand extends CardCommand {
    @Option(names = "--force", description = "Even if its parents are open, or its date has not come.")
    boolean force;

    @Override
    protected void run(Backend backend) {
        printCard(backend.call(Rpcs.PROMOTE, cardParams(backend).put("force", force)));
    }
}

package dev.workboard.cli.gate;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Let a card pass the gate without its checks and review. That is recorded.")
public final class OverrideCommand extends CardCommand {
    @Option(names = "--reason", required = true, paramLabel = "TEXT", description = "Why.")
    String reason = "";

    @Option(names = "--land", description = "Land its last commit. Otherwise it is done with nothing landed.")
    boolean land;

    @Override
    protected void run(Backend backend) {
        printCard(backend.call(
                Rpcs.OVERRIDE, cardParams(backend).put("reason", reason).put("land", land)));
    }
}

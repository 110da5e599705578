package dev.workboard.cli.card;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

@Command(description = "Complete a card.")
public final class CompleteCommand extends CardCommand {
    @Option(names = "--summary", paramLabel = "TEXT", description = "The result. A dash reads standard input.")
    @Nullable
    String summary;

    @Option(names = "--proof", paramLabel = "COMMAND", description = "A check that passed.")
    @Nullable
    String proof;

    @Mixin
    ClaimToken token = new ClaimToken();

    @Override
    protected void readInput() {
        summary = summary == null ? null : terminal.textOf(summary);
        proof = proof == null ? null : terminal.textOf(proof);
    }

    @Override
    protected void run(Backend backend) {
        ObjectNode params = cardParams(backend).put("summary", summary);
        if (proof != null) {
            params.putObject("proof").put("status", "passed").put("command", proof);
        }
        printCard(backend.call(Rpcs.COMPLETE, token.addTo(params)));
    }
}

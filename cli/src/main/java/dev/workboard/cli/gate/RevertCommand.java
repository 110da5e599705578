package dev.workboard.cli.gate;

import static dev.workboard.client.Rpc.params;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Make a card that undoes what another has landed.")
public final class RevertCommand extends CardCommand {
    @Parameters(index = "1..*", paramLabel = "REASON", description = "Why. It goes into the commit's message.")
    List<String> words = List.of();

    @Option(names = "--reason", paramLabel = "TEXT", description = "The same, as an option.")
    @Nullable
    String reason;

    @Override
    protected void readInput() {
        reason = terminal.textOf(requireNonNullElse(reason, String.join(" ", words)));
    }

    @Override
    protected void run(Backend backend) {
        printCard(backend.call(
                Rpcs.REVERT, params().put("id", backend.cards().idOf(card)).put("reason", reason)));
    }
}

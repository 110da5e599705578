package dev.workboard.cli.card;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "End the work on a card that cannot go on. It counts as a failure.")
public final class BlockCommand extends CardCommand {
    @Parameters(index = "1..*", paramLabel = "REASON", description = "What is in the way.")
    List<String> words = new ArrayList<>();

    @Option(names = "--reason", paramLabel = "TEXT", description = "The same. A dash reads standard input.")
    @Nullable
    String reason;

    @Mixin
    ClaimToken token = new ClaimToken();

    @Override
    protected void readInput() {
        reason = terminal.textOf(requireNonNullElse(reason, String.join(" ", words)));
    }

    @Override
    protected void run(Backend backend) {
        printCard(backend.call(Rpcs.BLOCK, token.addTo(cardParams(backend)).put("reason", reason)));
    }
}

package dev.workboard.cli.gate;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Return a card's change to its worker.")
public final class RequestChangesCommand extends CardCommand {
    @Parameters(index = "1..*", paramLabel = "TEXT", description = "What must change. A dash reads standard input.")
    List<String> words = List.of();

    @Option(names = "--comment", paramLabel = "TEXT", description = "The same, as an option.")
    @Nullable
    String comment;

    @Override
    protected void readInput() {
        comment = terminal.textOf(requireNonNullElse(comment, String.join(" ", words)));
    }

    @Override
    protected void run(Backend backend) {
        printCard(backend.call(Rpcs.REQUEST_CHANGES, cardParams(backend).put("comment", comment)));
    }
}

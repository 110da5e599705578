package dev.workboard.cli.gate;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.Rpcs;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(description = "Return a card's change to its worker.")
public final class RequestChangesCommand extends CardCommand {
    @Parameters(index = "1..*", paramLabel = "TEXT", description = "What must change. A dash reads standard input.")
    List<String> words = List.of();

    @Option(names = "--comment", paramLabel = "TEXT", description = "The same, as an option.")
    @Nullable
    String comment;

    @Option(
            names = "--line",
            paramLabel = "FILE:LINE:TEXT",
            description = "A comment on one line. It may be given several times.")
    List<String> lines = new ArrayList<>();

    @Override
    protected void readInput() {
        comment = terminal.textOf(requireNonNullElse(comment, String.join(" ", words)));
    }

    @Override
    protected void run(Backend backend) {
        ObjectNode params = cardParams(backend).put("comment", comment);
        for (String line : lines) {
            Matcher parts = Pattern.compile("(?s)(.+?):(\\d{1,9}):(.+)").matcher(line);
            if (!parts.matches()) {
                throw new CommandFailure("--line looks like: src/app.js:12:Name this better", null);
            }
            params.withArrayProperty("lines")
                    .addObject()
                    .put("path", parts.group(1))
                    .put("line", Long.parseLong(parts.group(2)))
                    .put("body", parts.group(3));
        }
        printCard(backend.call(Rpcs.REQUEST_CHANGES, params));
    }
}

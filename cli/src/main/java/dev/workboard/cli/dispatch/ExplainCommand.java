package dev.workboard.cli.dispatch;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.backend.RemoteBackend;
import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.cli.terminal.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(description = "Say why a card is not starting, or what its change waits for.")
public final class ExplainCommand extends CardCommand {
    @Option(names = "--admin", description = "Explain for 'dispatch --admin'.")
    boolean admin;

    @Override
    protected Backend connect() {
        return Backend.of(
                this::folder,
                terminal,
                new RemoteBackend.CallOptions(
                        DispatchCommand.scopes(admin), RemoteBackend.CallOptions.DEFAULT.timeoutMs()));
    }

    @Override
    protected void run(Backend backend) {
        JsonNode answer = backend.call("workboard.cards.explain", cardParams(backend));
        List<String> lines = new ArrayList<>(answer.path("holds")
                .valueStream()
                .map(hold -> hold.path("reason").asString() + ": "
                        + hold.path("message").asString())
                .toList());
        if (lines.isEmpty()) {
            lines.add("Nothing holds it back. The next dispatch can start it.");
        }
        String change = answer.path("change").asString("");
        if (lines.stream().noneMatch(line -> line.endsWith(change))) {
            lines.add("change: " + change);
        }
        print(answer, () -> lines.forEach(this::printIndented));
    }

    /** A hold may quote a check's output. Its further lines are indented, so that none can pass for a hold. */
    private void printIndented(String message) {
        terminal.print(message.lines().map(Terminal::oneLine).collect(Collectors.joining("\n  ")));
    }
}

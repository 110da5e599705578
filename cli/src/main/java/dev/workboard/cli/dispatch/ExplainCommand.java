package dev.workboard.cli.dispatch;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.PlainText;
import dev.workboard.client.RemoteBackend;
import dev.workboard.client.Rpcs;
import dev.workboard.protocol.dispatch.DispatchOperations;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Say why a card is not starting, or what its change waits for.")
public final class ExplainCommand extends CardCommand {
    @Option(names = "--admin", description = "Explain for 'dispatch --admin'.")
    boolean admin;

    @Override
    protected Backend connect() {
        return connector()
                .connect(new RemoteBackend.CallOptions(
                        DispatchCommand.scopes(admin), RemoteBackend.CallOptions.DEFAULT.timeoutMs()));
    }

    @Override
    protected void run(Backend backend) {
        print(backend.call(Rpcs.EXPLAIN, cardParams(backend)), this::describe);
    }

    private void describe(DispatchOperations.Explanation answer) {
        List<String> lines = new ArrayList<>(answer.holds().stream()
                .map(hold -> PlainText.word(hold.reason()) + ": " + hold.message())
                .toList());
        if (lines.isEmpty()) {
            lines.add("Nothing holds it back. The next dispatch can start it.");
        }
        String change = requireNonNullElse(answer.standing().change(), "");
        if (lines.stream().noneMatch(line -> line.endsWith(change))) {
            lines.add("change: " + change);
        }
        lines.forEach(this::printIndented);
    }

    /** A hold may quote a check's output. Its further lines are indented, so that none can pass for a hold. */
    private void printIndented(String message) {
        terminal.print(message.lines().map(PlainText::oneLine).collect(Collectors.joining("\n  ")));
    }
}

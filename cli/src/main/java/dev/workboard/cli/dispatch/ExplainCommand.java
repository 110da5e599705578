package dev.workboard.cli.dispatch;

import static java.util.stream.Collectors.joining;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.backend.RemoteBackend;
import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.cli.terminal.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(description = "Say why a card is not starting.")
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
        print(
                answer,
                () -> terminal.print(
                        answer.path("holds").isEmpty()
                                ? "Nothing holds it back. The next dispatch can start it."
                                : answer.path("holds")
                                        .valueStream()
                                        .map(hold -> Terminal.oneLine(
                                                hold.path("reason").asString() + ": "
                                                        + hold.path("message").asString()))
                                        .collect(joining("\n"))));
    }
}

package dev.workboard.cli;

import static java.util.stream.Collectors.joining;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(description = "Say why a card is not starting.")
final class ExplainCommand extends CardCommand {
    @Option(names = "--admin", description = "Explain for 'dispatch --admin'.")
    boolean admin;

    @Override
    Backend connect() {
        return Backend.of(
                this::folder,
                terminal,
                new RemoteBackend.Terms(DispatchCommand.scopes(admin), RemoteBackend.Terms.DEFAULT.timeoutMs()));
    }

    @Override
    void run(Backend backend) {
        JsonNode answer = backend.call("workboard.cards.explain", onCard(backend));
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

package dev.workboard.cli;

import static java.util.stream.Collectors.joining;

import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(description = "Say why a card is not starting.")
final class ExplainCommand extends CardCommand {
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

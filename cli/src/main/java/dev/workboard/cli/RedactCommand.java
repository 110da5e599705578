package dev.workboard.cli;

import static java.util.stream.Collectors.joining;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        description =
                "Erase an event's free text and attachment for good, on disk too, and record who did and why. For the owner only.")
final class RedactCommand extends ClientCommand {
    @Parameters(paramLabel = "POSITION", description = "The event's, as history and log show it.")
    long position;

    @Option(
            names = "--reason",
            required = true,
            paramLabel = "TEXT",
            description = "Stays in the log, so not the secret itself.")
    String reason = "";

    @Override
    Backend connect() {
        return Backend.of(
                this::folder, terminal, new RemoteBackend.Terms(null, 0)); // it takes as long as rewriting the files
    }

    @Override
    void run(Backend backend) {
        JsonNode answer = backend.call(
                "workboard.events.redact", params().put("position", position).put("reason", reason));
        print(answer, () -> {
            terminal.print("Redacted position " + position
                    + ". Earlier backups, exports and workers' output still hold what they held.");
            if (!answer.path("sameTextAt").isEmpty()) {
                terminal.print("Some of the erased text is also at: "
                        + answer.path("sameTextAt")
                                .valueStream()
                                .map(JsonNode::asString)
                                .collect(joining(", ")));
            }
        });
    }
}

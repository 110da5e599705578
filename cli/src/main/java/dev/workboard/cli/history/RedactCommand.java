package dev.workboard.cli.history;

import static dev.workboard.cli.backend.Params.params;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.backend.RemoteBackend;
import dev.workboard.cli.subcommand.ClientCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        description =
                "Erase an event's free text and attachment for good, on disk too, and record who did and why. For the owner only.")
public final class RedactCommand extends ClientCommand {
    @Parameters(paramLabel = "POSITION", description = "The event's, as history and log show it.")
    long position;

    @Option(
            names = "--reason",
            required = true,
            paramLabel = "TEXT",
            description = "Stays in the log, so not the secret itself.")
    String reason = "";

    @Override
    protected Backend connect() {
        // There is no timeout, because a redaction takes as long as rewriting the database's files.
        return Backend.of(this::folder, terminal, new RemoteBackend.CallOptions(null, 0));
    }

    @Override
    protected void run(Backend backend) {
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

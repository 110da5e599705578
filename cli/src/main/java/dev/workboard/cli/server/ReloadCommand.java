package dev.workboard.cli.server;

import static dev.workboard.cli.backend.Params.params;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.backend.RemoteBackend;
import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.terminal.CommandFailure;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(description = "Make the running server read its agents, prices and repositories again. No run is ended.")
public final class ReloadCommand extends ClientCommand {
    @Override
    protected void run(Backend backend) {
        if (!(backend instanceof RemoteBackend)) {
            throw new CommandFailure(
                    "No server is running. The settings are sound, and the next one will read them.", null);
        }
        JsonNode answer = backend.call("workboard.settings.reload", params());
        String rest = answer.path("needsRestart")
                .valueStream()
                .map(JsonNode::asString)
                .collect(joining(", "));
        print(
                answer,
                () -> terminal.print(
                        "Reloaded." + (rest.isEmpty() ? "" : " These changes need a restart: " + rest + ".")));
    }
}

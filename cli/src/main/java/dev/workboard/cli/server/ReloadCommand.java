package dev.workboard.cli.server;

import static dev.workboard.client.Rpc.params;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.RemoteBackend;
import dev.workboard.client.Rpcs;
import picocli.CommandLine.Command;

@Command(description = "Make the running server read its agents, prices and repositories again. No run is ended.")
public final class ReloadCommand extends ClientCommand {
    @Override
    protected void run(Backend backend) {
        if (!(backend instanceof RemoteBackend)) {
            throw new CommandFailure(
                    "No server is running. The settings are sound, and the next one will read them.", null);
        }
        print(
                backend.call(Rpcs.RELOAD, params()),
                rest -> terminal.print("Reloaded."
                        + (rest.isEmpty() ? "" : " These changes need a restart: " + String.join(", ", rest) + ".")));
    }
}

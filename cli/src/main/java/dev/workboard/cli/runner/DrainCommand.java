package dev.workboard.cli.runner;

import static dev.workboard.client.Rpc.params;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Have a runner finish its work and exit.")
public final class DrainCommand extends ClientCommand {
    @Parameters(paramLabel = "NAME", description = "The name of the runner's key.")
    String name = "";

    @Option(names = "--instance", paramLabel = "ID", description = "Only this one of that key's runners.")
    @Nullable
    String instance;

    @Override
    protected void run(Backend backend) {
        print(
                backend.call(Rpcs.DRAIN, params().put("name", name).put("instance", instance)),
                count -> terminal.print(count == 1 ? "The runner is draining." : count + " runners are draining."));
    }
}

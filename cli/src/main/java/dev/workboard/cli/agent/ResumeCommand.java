package dev.workboard.cli.agent;

import static dev.workboard.client.Rpc.params;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "End an agent's cooling down or pause.")
public final class ResumeCommand extends ClientCommand {
    @Parameters(paramLabel = "AGENT", description = "The agent's id.")
    String agent = "";

    @Override
    protected void run(Backend backend) {
        print(
                backend.call(Rpcs.RESUME, params().put("agentId", agent)),
                resumed -> terminal.print(resumed ? "Its cards can start again." : "Nothing was holding it."));
    }
}

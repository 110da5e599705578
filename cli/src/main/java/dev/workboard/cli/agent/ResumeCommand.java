package dev.workboard.cli.agent;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.ClientCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(description = "End an agent's cooling down or pause.")
public final class ResumeCommand extends ClientCommand {
    @Parameters(paramLabel = "AGENT", description = "The agent's id.")
    String agent = "";

    @Override
    protected void run(Backend backend) {
        JsonNode answer = backend.call("workboard.agents.resume", params().put("agentId", agent));
        print(
                answer,
                () -> terminal.print(
                        answer.path("resumed").asBoolean() ? "Its cards can start again." : "Nothing was holding it."));
    }
}

package dev.workboard.cli.server;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.cli.terminal.Terminal;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** {@code webhooks} does nothing itself, and only holds {@code test}. */
@Command(description = "Try the webhooks in the settings.", synopsisSubcommandLabel = "COMMAND")
public final class WebhooksCommand {
    private WebhooksCommand() {}

    public static CommandLine on(Terminal terminal) {
        return new CommandLine(new WebhooksCommand()).addSubcommand("test", new Test().on(terminal));
    }

    @Command(description = "Send an endpoint a sample, and say whether it was taken.")
    static final class Test extends ClientCommand {
        @Parameters(paramLabel = "NAME", description = "Its name in the settings.")
        String name = "";

        @Override
        protected void run(Backend backend) {
            JsonNode answer = backend.call("workboard.webhooks.test", params().put("name", name));
            if (answer.has("error")) {
                throw new CommandFailure(
                        name + " did not take the sample. "
                                + answer.path("error").asString(),
                        null);
            }
            print(answer, () -> terminal.print(name + " took the sample."));
        }
    }
}

package dev.workboard.cli.server;

import static dev.workboard.client.Rpc.params;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.Reply;
import dev.workboard.client.Rpcs;
import dev.workboard.protocol.webhook.WebhookOperations;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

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
            Reply<WebhookOperations.Tried> answer = backend.call(Rpcs.TEST_WEBHOOK, params().put("name", name));
            String error = answer.value().error();
            if (error != null) {
                throw new CommandFailure(name + " did not take the sample. " + error, null);
            }
            print(answer, tried -> terminal.print(name + " took the sample."));
        }
    }
}

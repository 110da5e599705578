package dev.workboard.cli.link;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import picocli.CommandLine.Command;

@Command(
        description =
                "Stop a card from waiting for another; or end the link to an OpenClaw Gateway, and stop the workers there.",
        customSynopsis = {"workboard unlink [OPTIONS] PARENT CHILD", "   or: workboard unlink [OPTIONS] URL"})
public final class UnlinkCommand extends CardsOrGatewayCommand {
    public UnlinkCommand() {
        super("workboard.cards.unlinkDependency");
    }

    @Override
    void onGateway(Backend backend, String url) {
        print(
                backend.call("workboard.gateway.unlink", params().put("url", url)),
                () -> terminal.print("Unlinked. The agents' keys stay valid until you revoke them."));
    }
}

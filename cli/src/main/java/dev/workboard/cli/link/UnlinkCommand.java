package dev.workboard.cli.link;

import static dev.workboard.client.Rpc.params;

import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
import picocli.CommandLine.Command;

@Command(
        description =
                "Stop a card from waiting for another; or end the link to an OpenClaw Gateway, and stop the workers there.",
        customSynopsis = {"workboard unlink [OPTIONS] PARENT CHILD", "   or: workboard unlink [OPTIONS] URL"})
public final class UnlinkCommand extends CardsOrGatewayCommand {
    public UnlinkCommand() {
        super(Rpcs.UNLINK_DEPENDENCY);
    }

    @Override
    void onGateway(Backend backend, String url) {
        print(
                backend.call(Rpcs.UNLINK, params().put("url", url)),
                link -> terminal.print("Unlinked. The agents' keys stay valid until you revoke them."));
    }
}

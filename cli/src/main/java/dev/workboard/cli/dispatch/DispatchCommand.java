package dev.workboard.cli.dispatch;

import static dev.workboard.client.Rpc.params;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.LocalBackend;
import dev.workboard.client.PlainText;
import dev.workboard.client.RemoteBackend;
import dev.workboard.client.Reply;
import dev.workboard.client.Rpcs;
import dev.workboard.domain.card.CardId;
import dev.workboard.server.Server;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

@Command(
        description =
                "Promote cards whose turn has come, sweep lapsed claims and start workers. With no server, only the first two.")
public final class DispatchCommand extends ClientCommand {
    @Option(names = "--board", paramLabel = "ID", description = "Only this board.")
    @Nullable
    String board;

    @Option(names = "--max-starts", paramLabel = "N", description = "Start at most this many workers. Default: 3.")
    @Nullable
    Integer maxStarts;

    @Option(names = "--admin", description = "Allow workspaces anywhere on the server's host.")
    boolean admin;

    @Option(names = "--url", paramLabel = "URL", description = "The server to call, in place of the data folder's.")
    @Nullable
    String url;

    @Option(names = "--port", paramLabel = "PORT", description = "The same, for a server on this machine.")
    @Nullable
    Integer port;

    @Option(
            names = {"--token", "--password"},
            paramLabel = "TOKEN",
            description = "Default: WORKBOARD_TOKEN, else the data folder's.")
    @Nullable
    String token;

    @Option(names = "--timeout", paramLabel = "MS", description = "How long to wait for the server. Default: 30000.")
    int timeout = 30_000;

    static String scopes(boolean admin) {
        return "operator.read,operator.write" + (admin ? ",operator.admin" : "");
    }

    /** If an option names a server or a token, the call goes to a server and never falls back to the data folder. */
    @Override
    protected Backend connect() {
        if ((maxStarts != null && maxStarts < 1) || timeout < 1) {
            throw new CommandFailure("--max-starts and --timeout must be whole numbers above 0.", null);
        }
        RemoteBackend.CallOptions options = new RemoteBackend.CallOptions(scopes(admin), timeout);
        if (url == null && port == null && token == null) {
            return connector().connect(options);
        }
        String local = "http://" + Server.DEFAULT_BIND + ":" + requireNonNullElse(port, Server.DEFAULT_PORT);
        String target =
                url != null ? url : port != null ? local : folder().address().orElse(local);
        return new RemoteBackend(
                target,
                token != null
                        ? token
                        : folder().token(terminal.environment())
                                .orElseThrow(() -> new CommandFailure(
                                        "Give the server's token with --token or WORKBOARD_TOKEN.", null)),
                options);
    }

    @Override
    protected void run(Backend backend) {
        ObjectNode params = params().put("boardId", board);
        Reply<Rpcs.DispatchAnswer> answer = backend.toolsOnly()
                ? new Reply<>(Rpcs.DISPATCH, backend.useTool("workboard_dispatch", null, params))
                : maxStarts == null
                        ? backend.call(Rpcs.DISPATCH, params)
                        : backend.call(Rpcs.DISPATCH_WITH_OPTIONS, params.put("maxStarts", maxStarts));
        if (backend instanceof LocalBackend) {
            ((ObjectNode) answer.json())
                    .retain("promoted", "reclaimed", "blocked", "orchestrated", "count")
                    .put("gatewayUnavailable", true);
            print(
                    answer,
                    result -> terminal.print("gateway unavailable; data dispatch only: promoted="
                            + result.promoted().size() + " blocked="
                            + result.blocked().size()));
        } else {
            print(answer, result -> {
                terminal.print("dispatch complete: started=" + result.started().size() + " failures="
                        + result.startFailures().size());
                terminal.out().flush();
                result.startFailures().forEach(failure -> explain("failed", failure.cardId(), failure.error()));
                result.skipped().forEach(skipped -> explain("skipped", skipped.cardId(), skipped.message()));
            });
        }
    }

    /** Prints to standard error, so that standard output stays the one line that scripts expect. */
    private void explain(String what, CardId card, String why) {
        terminal.report(what + " " + PlainText.shortId(card.value()) + ": " + why);
    }
}

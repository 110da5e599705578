package dev.workboard.cli.server;

import dev.workboard.cli.subcommand.Subcommand;
import dev.workboard.client.temporary.TemporaryServer;
import dev.workboard.node.Version;
import dev.workboard.node.config.DataFolder;
import dev.workboard.server.Server;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Run the server until it is stopped. On SIGTERM or Ctrl-C it finishes the writes that it has accepted.")
public final class ServeCommand extends Subcommand {
    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "Default: " + Server.DEFAULT_PORT + ". 0 picks a free one.")
    @Nullable
    Integer port;

    @Option(names = "--bind", paramLabel = "ADDRESS", description = "Default: " + Server.DEFAULT_BIND + ".")
    @Nullable
    String bind;

    @Option(
            names = "--front-port",
            paramLabel = "PORT",
            description =
                    "Also stand before the OpenClaw Gateway on this port, so that its Control UI shows these cards.")
    @Nullable
    Integer frontPort;

    @Option(
            names = "--sandbox-port",
            paramLabel = "PORT",
            description = "The second port, on which dashboard widgets run. Default: any free one.")
    @Nullable
    Integer sandboxPort;

    /** {@code run} and {@code follow} start a server with this. */
    @Option(names = "--temporary", hidden = true, description = "End when no command follows a card any more.")
    boolean temporary;

    @Override
    protected void run() {
        DataFolder folder = folder();
        Map<String, String> environment = new HashMap<>(terminal.environment());
        if (sandboxPort != null) {
            environment.put("WORKBOARD_SANDBOX_PORT", sandboxPort.toString());
        }
        if (frontPort != null) {
            environment.put("WORKBOARD_FRONT_PORT", frontPort.toString());
        }
        if (temporary) {
            TemporaryServer.serveWhileFollowed(folder, () -> start(folder, environment));
            return;
        }
        Server server = start(folder, environment);
        terminal.print("Workboard " + Version.NUMBER + " is listening on " + server.url());
        server.frontUrl().ifPresent(url -> terminal.print("  front  " + url));
        // A token that comes from the environment stays out of the output, which is often a log.
        terminal.print("  open   "
                + server.page(
                        DataFolder.tokenIn(environment).isPresent()
                                ? "$WORKBOARD_TOKEN"
                                : folder.token(environment).orElseThrow()));
        terminal.print("  data   " + folder.path()
                + (folder.databaseUrl() == null ? "" : ", and the log " + folder.database()));
        terminal.print("  token  "
                + (DataFolder.tokenIn(terminal.environment()).isPresent()
                        ? "from WORKBOARD_TOKEN"
                        : "in " + folder.tokenFile()));
        terminal.out().flush();
        new Semaphore(0).acquireUninterruptibly();
    }

    private Server start(DataFolder folder, Map<String, String> environment) {
        Server server = Server.start(
                new Server.Options(folder, environment, port, bind, InstantSource.system()), terminal::report);
        Runtime.getRuntime().addShutdownHook(new Thread(server::close, "workboard-shutdown"));
        return server;
    }
}

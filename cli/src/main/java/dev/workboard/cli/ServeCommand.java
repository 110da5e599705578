package dev.workboard.cli;

import dev.workboard.api.Version;
import dev.workboard.api.config.DataFolder;
import dev.workboard.api.server.Server;
import java.time.InstantSource;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Run the server until it is stopped. On SIGTERM or Ctrl-C it finishes the writes that it has accepted.")
final class ServeCommand extends Subcommand {
    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "Default: " + Server.DEFAULT_PORT + ". 0 picks a free one.")
    @Nullable
    Integer port;

    @Option(names = "--bind", paramLabel = "ADDRESS", description = "Default: " + Server.DEFAULT_BIND + ".")
    @Nullable
    String bind;

    @Override
    void run() {
        DataFolder folder = folder();
        Server server = Server.start(
                new Server.Options(folder, terminal.environment(), port, bind, InstantSource.system()),
                terminal::report);
        Runtime.getRuntime().addShutdownHook(new Thread(server::close, "workboard-shutdown"));
        terminal.print("Workboard " + Version.NUMBER + " is listening on " + server.url());
        terminal.print("  data   " + folder.path());
        terminal.print("  token  "
                + (DataFolder.tokenIn(terminal.environment()).isPresent()
                        ? "from WORKBOARD_TOKEN"
                        : "in " + folder.tokenFile()));
        terminal.out().flush();
        new Semaphore(0).acquireUninterruptibly();
    }
}

package dev.workboard.cli.server;

import dev.workboard.cli.subcommand.Subcommand;
import dev.workboard.cli.terminal.CardLine;
import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.RemoteBackend;
import dev.workboard.demo.Demo;
import dev.workboard.maintenance.TemporaryFolder;
import dev.workboard.node.config.DataFolder;
import dev.workboard.server.Server;
import java.nio.file.Files;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Watch scripted workers get through a small project, in a temporary folder (or a new one that --data names) that is removed afterwards. It needs no model account.")
public final class DemoCommand extends Subcommand {
    @Option(names = "--port", paramLabel = "PORT", description = "Default: any free one.")
    int port;

    @Option(names = "--exit", description = "Stop when the work is over, rather than wait for Ctrl-C.")
    boolean exit;

    @Override
    protected void run() {
        if (data != null && Files.exists(data)) {
            throw new CommandFailure(
                    "The demo makes its own folder and removes it afterwards, so --data must name one that does not exist.",
                    null);
        }
        TemporaryFolder scratch =
                data == null ? TemporaryFolder.create("workboard-demo") : new TemporaryFolder(folder().path());
        DataFolder folder = new DataFolder(scratch.path());
        Map<String, String> environment = new HashMap<>(terminal.environment());
        environment.keySet().removeIf(name -> name.startsWith("WORKBOARD_"));
        Demo.prepare(folder);
        Server server = Server.start(
                new Server.Options(folder, environment, port, null, InstantSource.system()), terminal::report);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.close();
            scratch.close();
        }));
        terminal.printAtOnce("Workboard is listening on " + server.url() + ". Watch the board at\n\n  "
                + server.page(folder.token(environment).orElseThrow())
                + "\n\nor try this in another terminal:\n\n  workboard list --data " + folder.path() + "\n");
        Backend backend = new RemoteBackend(
                server.url(), folder.token(environment).orElseThrow(), RemoteBackend.CallOptions.DEFAULT);
        Demo.play(backend, terminal::printAtOnce, CardLine::of);
        terminal.printAtOnce("\nThe workers are done. The Inbox has what waits for you, such as the review of \""
                + Demo.CARD_IN_REVIEW
                + "\". Try these, each with --data " + folder.path()
                + ":\n\n  workboard inbox\n  workboard approve CARD\n  workboard receipt CARD\n  workboard audit "
                + Demo.REPOSITORY + "\n");
        if (!exit) {
            terminal.printAtOnce("Press Ctrl-C to stop, and remove the folder.");
            new Semaphore(0).acquireUninterruptibly();
        }
    }
}

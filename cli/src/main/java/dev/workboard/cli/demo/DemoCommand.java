package dev.workboard.cli.demo;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.backend.RemoteBackend;
import dev.workboard.cli.subcommand.Subcommand;
import dev.workboard.cli.terminal.CardLine;
import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.maintenance.TemporaryFolder;
import dev.workboard.node.config.DataFolder;
import dev.workboard.server.Server;
import java.nio.file.Files;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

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
        DemoWorker.configure(folder);
        Server server = Server.start(
                new Server.Options(folder, environment, port, null, InstantSource.system()), terminal::report);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.close();
            scratch.close();
        }));
        say("Workboard is listening on " + server.url() + ". Watch the board at\n\n  "
                + server.page(folder.token(environment).orElseThrow())
                + "\n\nor try this in another terminal:\n\n  workboard list --data " + folder.path() + "\n");
        Backend backend = new RemoteBackend(
                server.url(), folder.token(environment).orElseThrow(), RemoteBackend.CallOptions.DEFAULT);
        DemoProject.seed(backend);
        DemoDashboard.seed(backend);
        narrate(backend);
        say(
                "\nThe workers are done. One card is blocked and one is in review, for a person to look at: try history, explain and logs.");
        if (!exit) {
            say("Press Ctrl-C to stop, and remove the folder.");
            new Semaphore(0).acquireUninterruptibly();
        }
    }

    /** Prints each card whenever its status changes, until none runs or is about to. */
    private void narrate(Backend backend) {
        Map<String, String> shown = new HashMap<>();
        for (int quiet = 0; quiet < 8; quiet++) {
            for (JsonNode card : backend.call("workboard.cards.list", params())
                    .path("cards")
                    .valueStream()
                    .sorted(Comparator.comparingLong(
                            each -> each.path("updatedAt").asLong()))
                    .toList()) {
                String status = card.path("status").asString();
                if (!status.equals(shown.put(card.path("id").asString(), status))) {
                    say(CardLine.of(card));
                }
                quiet = status.equals("running") || status.equals("ready") ? 0 : quiet;
            }
            LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
        }
    }

    private void say(String text) {
        terminal.print(text);
        terminal.out().flush();
    }
}

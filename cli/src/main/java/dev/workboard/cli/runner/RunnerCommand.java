package dev.workboard.cli.runner;

import static java.util.stream.Collectors.joining;

import dev.workboard.cli.subcommand.Subcommand;
import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.domain.Text;
import dev.workboard.node.config.Agent;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Settings;
import dev.workboard.node.config.SettingsReader;
import dev.workboard.protocol.access.Secret;
import dev.workboard.workers.fleet.Sync;
import dev.workboard.workers.runtime.WorkerProcesses;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Run agents on this machine for the server at WORKBOARD_URL, with the runner key in WORKBOARD_TOKEN. On SIGTERM it finishes its runs and takes no more.")
public final class RunnerCommand extends Subcommand {
    @Option(names = "--slots", paramLabel = "N", description = "How many workers run at once. Default: 1.")
    int slots = 1;

    @Override
    protected void run() {
        String url = terminal.serverUrl()
                .map(given -> given.replaceFirst("^ws", "http").replaceFirst("/+$", ""))
                .filter(given -> given.matches("https?://[^\\s?#]+"))
                .orElseThrow(() -> new CommandFailure(
                        "Set WORKBOARD_URL to the server's address, such as https://workboard.example.com.", null));
        String token = DataFolder.tokenIn(terminal.environment())
                .filter(given -> given.startsWith(Secret.RUNNER_PREFIX) && Secret.isKey(given))
                .orElseThrow(() -> new CommandFailure(
                        "Set WORKBOARD_TOKEN to a runner key. The server makes one with: workboard keys create NAME --runner --agents A,B",
                        null));
        if (slots < 1 || slots > Sync.MOST_SLOTS) {
            throw new CommandFailure("--slots must be from 1 to " + Sync.MOST_SLOTS + ".", null);
        }
        DataFolder folder = folder();
        DataFolder.Lock lock = folder.tryServe()
                .orElseThrow(() -> new CommandFailure(
                        "A server or another runner uses " + folder
                                + ". Give this one a folder of its own, with --data.",
                        null));
        try (lock) {
            serve(folder, SettingsReader.read(folder, terminal.environment()), url, token);
        } catch (IOException e) {
            throw new CommandFailure(
                    "Cannot clear what the last runner left in " + folder + ": " + DataFolder.why(e) + ".", e);
        }
    }

    private void serve(DataFolder folder, Settings settings, String url, String token) throws IOException {
        WorkerProcesses processes =
                new WorkerProcesses(folder, () -> settings, terminal.environment(), token, () -> url);
        List<Sync.AgentOffer> agents = offers(folder, settings, processes);
        String instance = Secret.random(4);
        ServerLine server =
                new ServerLine(ServerLine.client(terminal.environment().get("SSL_CERT_FILE")), url, token);
        Workbench workbench = new Workbench(server, instance, folder, settings);
        processes.endOrphans();
        workbench.clear();
        RunnerLoop loop = new RunnerLoop(
                server,
                terminal,
                new Sync.Report(instance, 0, hostName(), slots, false, agents, List.of()),
                start -> new HostedRun(start, settings, workbench, processes));
        CompletableFuture<Void> ended = new CompletableFuture<>();
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> {
                            loop.drain();
                            ended.join();
                        },
                        "workboard-drain"));
        terminal.print("The runner " + instance + " offers "
                + agents.stream().map(Sync.AgentOffer::id).collect(joining(", ")) + " to " + url + ".");
        terminal.out().flush();
        try {
            loop.run();
        } finally {
            ended.complete(null);
        }
    }

    private static List<Sync.AgentOffer> offers(DataFolder folder, Settings settings, WorkerProcesses processes) {
        List<Sync.AgentOffer> offers = new ArrayList<>();
        for (String id : new TreeSet<>(settings.agents().keySet())) {
            Agent agent = settings.agent(id);
            if (agent.command() != null) {
                processes.whyNotFor(agent).ifPresent(why -> {
                    throw new CommandFailure(why, null);
                });
                offers.add(new Sync.AgentOffer(
                        id,
                        agent.engine() == null ? null : Text.word(agent.engine()),
                        agent.model(),
                        agent.skills(),
                        agent.isIsolated()));
            }
        }
        if (offers.isEmpty()) {
            throw new CommandFailure(
                    folder.settings()
                            + " names no agent with an engine or a command. Add those of the runner's key under agents.",
                    null);
        }
        return offers;
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException unnamed) {
            return "";
        }
    }
}

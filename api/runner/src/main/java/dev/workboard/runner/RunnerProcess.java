package dev.workboard.runner;

import static java.util.stream.Collectors.joining;

import dev.workboard.domain.Text;
import dev.workboard.node.config.Agent;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Settings;
import dev.workboard.node.config.SettingsReader;
import dev.workboard.node.config.SetupException;
import dev.workboard.workers.fleet.Sync;
import dev.workboard.workers.runtime.WorkerProcesses;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A runner from its start to its end: it locks its data folder, clears what the last runner left, and offers its agents to the server. */
public final class RunnerProcess {
    private final DataFolder folder;
    private final Map<String, String> environment;
    private final String url;
    private final String token;
    private final int slots;
    private final Consumer<String> progress;

    /** {@code progress} gets one line for each thing that the operator should know. */
    public RunnerProcess(
            DataFolder folder,
            Map<String, String> environment,
            String url,
            String token,
            int slots,
            Consumer<String> progress) {
        this.folder = folder;
        this.environment = environment;
        this.url = url;
        this.token = token;
        this.slots = slots;
        this.progress = progress;
    }

    /**
     * Hosts runs until the JVM is told to end, and then finishes those that it has.
     *
     * @throws SetupException if the runner cannot start, or the server refuses it
     */
    public void run() {
        DataFolder.Lock lock = folder.tryServe()
                .orElseThrow(() -> new SetupException(
                        "A server or another runner uses " + folder
                                + ". Give this one a folder of its own, with --data.",
                        null));
        try (lock) {
            serve(SettingsReader.read(folder, environment));
        } catch (IOException e) {
            throw new SetupException(
                    "Cannot clear what the last runner left in " + folder + ": " + DataFolder.why(e) + ".", e);
        }
    }

    private void serve(Settings settings) throws IOException {
        WorkerProcesses processes = new WorkerProcesses(folder, () -> settings, environment, token, () -> url);
        List<Sync.AgentOffer> agents = offers(settings, processes);
        String instance = HexFormat.of().toHexDigits(new SecureRandom().nextInt());
        ServerClient server = new ServerClient(ServerClient.httpClient(environment.get("SSL_CERT_FILE")), url, token);
        RunnerWorktrees worktrees =
                new RunnerWorktrees(new CodeClient(server, instance), folder, settings, environment);
        processes.endOrphans();
        worktrees.recover();
        ScheduledExecutorService housekeeping =
                Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "workboard-housekeeping"));
        ScheduledFuture<?> discarding =
                housekeeping.scheduleWithFixedDelay(worktrees::discardLanded, 0, 5, TimeUnit.SECONDS);
        RunnerLoop loop = new RunnerLoop(
                server,
                progress,
                new Sync.Report(instance, 0, hostName(), slots, false, agents, List.of()),
                start -> new HostedRun(start, settings, worktrees, processes));
        CompletableFuture<Void> ended = new CompletableFuture<>();
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> {
                            loop.drain();
                            ended.join();
                        },
                        "workboard-drain"));
        progress.accept("The runner " + instance + " offers "
                + agents.stream().map(Sync.AgentOffer::id).collect(joining(", ")) + " to " + url + ".");
        try {
            loop.run();
        } finally {
            discarding.cancel(true);
            housekeeping.shutdownNow();
            ended.complete(null);
        }
    }

    private List<Sync.AgentOffer> offers(Settings settings, WorkerProcesses processes) {
        List<Sync.AgentOffer> offers = new ArrayList<>();
        for (String id : new TreeSet<>(settings.agents().keySet())) {
            Agent agent = settings.agent(id);
            if (agent.command() != null) {
                processes.whyNotFor(agent).ifPresent(why -> {
                    throw new SetupException(why, null);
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
            throw new SetupException(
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

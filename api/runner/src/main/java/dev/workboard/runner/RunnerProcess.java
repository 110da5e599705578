package dev.workboard.runner;

import static java.util.stream.Collectors.joining;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import dev.workboard.delivery.check.CheckSuite;
import dev.workboard.delivery.check.SetupCache;
import dev.workboard.delivery.git.Folders;
import dev.workboard.domain.SecretFingerprint;
import dev.workboard.domain.Text;
import dev.workboard.node.config.Agent;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Settings;
import dev.workboard.node.config.SettingsReader;
import dev.workboard.node.config.SetupException;
import dev.workboard.workers.fleet.Sync;
import dev.workboard.workers.isolation.Bubblewrap;
import dev.workboard.workers.runtime.WorkerEnvironment;
import dev.workboard.workers.runtime.WorkerProcesses;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A runner from its start to its end: it locks its data folder, clears what the last runner left, and offers its agents and checks to the server. */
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
        try (lock;
                Scheduler scheduler = new Scheduler()) {
            serve(SettingsReader.read(folder, environment), scheduler);
        } catch (IOException e) {
            throw new SetupException(
                    "Cannot clear what the last runner left in " + folder + ": " + DataFolder.why(e) + ".", e);
        }
    }

    private void serve(Settings settings, Scheduler scheduler) throws IOException {
        Bubblewrap bubblewrap =
                new Bubblewrap(folder, () -> settings, WorkerEnvironment.inherited(environment, token), scheduler);
        WorkerProcesses processes =
                new WorkerProcesses(folder, bubblewrap, () -> settings, environment, token, () -> url, scheduler);
        List<Sync.AgentOffer> agents = offers(settings, processes);
        String instance = HexFormat.of().toHexDigits(new SecureRandom().nextInt());
        ServerClient server = new ServerClient(ServerClient.httpClient(environment.get("SSL_CERT_FILE")), url, token);
        CodeClient code = new CodeClient(server, instance);
        RunnerWorktrees worktrees = new RunnerWorktrees(code, folder, settings, environment);
        SetupCache setups = new SetupCache(
                settings.workFolderIn(folder),
                new CheckSuite.Host(
                        instance,
                        WorkerEnvironment.inherited(environment, token),
                        () -> settings,
                        bubblewrap,
                        scheduler));
        CheckHost checks = new CheckHost(code, folder, bubblewrap, settings, environment, setups, progress);
        if (agents.isEmpty() && checks.offers().isEmpty()) {
            throw new SetupException(
                    folder.settings()
                            + " names no agent with an engine or a command, and no check. Add those of the runner's key under agents, or runner.checks.",
                    null);
        }
        processes.endOrphans();
        worktrees.recover();
        checks.recover();
        TaskQueue housekeeping = scheduler.queue("housekeeping");
        housekeeping.execute(worktrees::discardLanded);
        Future<?> discarding = housekeeping.every(Duration.ofSeconds(5), worktrees::discardLanded);
        RunnerLoop loop = new RunnerLoop(
                server,
                progress,
                new Sync.Report(
                        instance,
                        lastingId(),
                        0,
                        hostName(),
                        slots,
                        false,
                        agents,
                        List.of(),
                        checks.offers(),
                        List.of()),
                start -> new HostedRun(start, settings, worktrees, setups, processes),
                checks,
                scheduler);
        CompletableFuture<Void> ended = new CompletableFuture<>();
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> {
                            loop.drain();
                            ended.join();
                        },
                        "workboard-drain"));
        progress.accept("The runner " + instance + " offers "
                + Stream.concat(
                                agents.stream().map(Sync.AgentOffer::id),
                                checks.offers().stream().map(offer -> "the checks of " + offer.repository()))
                        .collect(joining(", "))
                + " to " + url + ".");
        try {
            loop.run();
        } finally {
            discarding.cancel(true);
            housekeeping.abort();
            ended.complete(null);
        }
    }

    private List<Sync.AgentOffer> offers(Settings settings, WorkerProcesses processes) {
        List<Sync.AgentOffer> offers = new ArrayList<>();
        List<SecretFingerprint> secrets = SecretFingerprint.of(
                processes.secrets().list(), UUID.randomUUID().toString());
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
                        processes.isolates(agent),
                        secrets));
            }
        }

        return offers;
    }

    /** Returns the id by which the server knows, after a restart too, which cards this runner has worked on. */
    private String lastingId() throws IOException {
        Path file = folder.path().resolve("runner-id");
        if (!Folders.read(file).strip().matches("[0-9a-f]{16}")) {
            Folders.replace(file, HexFormat.of().toHexDigits(new SecureRandom().nextLong()) + "\n");
        }
        return Folders.read(file).strip();
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException unnamed) {
            return "";
        }
    }
}

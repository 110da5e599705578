package dev.workboard.workers.dispatch;

import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.WriterMonitor;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.delivery.GitWorkspaces;
import dev.workboard.delivery.change.CardWorktrees;
import dev.workboard.delivery.change.WorktreeLeases;
import dev.workboard.delivery.check.Baselines;
import dev.workboard.delivery.check.CheckSuite;
import dev.workboard.delivery.check.LocalChecks;
import dev.workboard.delivery.check.PassedTrees;
import dev.workboard.delivery.check.SetupCache;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.workspace.WorkspaceAccess;
import dev.workboard.log.EventLog;
import dev.workboard.node.LocalUser;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.config.Agent;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.Settings;
import dev.workboard.node.config.SettingsReader;
import dev.workboard.projection.Views;
import dev.workboard.protocol.access.Credentials;
import dev.workboard.query.bus.Queries;
import dev.workboard.workers.isolation.Bubblewrap;
import dev.workboard.workers.runtime.CommandRuntime;
import dev.workboard.workers.runtime.NoRunners;
import dev.workboard.workers.runtime.WorkerProcesses;
import dev.workboard.workers.runtime.WorkerRuntime;
import dev.workboard.workers.runtime.WorkerRuntime.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/** A process that starts one card, and dies without warning at the given phase of its launch. */
public final class DyingServer {
    private DyingServer() {}

    /** The arguments are the data folder, the card, and the phase. */
    public static void main(String[] args) throws InterruptedException {
        Consumer<String> reached = phase -> {
            if (phase.equals(args[2])) {
                Runtime.getRuntime().halt(9);
            }
        };
        DataFolder folder = new DataFolder(Path.of(args[0]));
        Settings settings = SettingsReader.read(folder, System.getenv());
        InstantSource clock = InstantSource.system();
        EventLog log = EventLog.open(folder.database());
        Scheduler scheduler = new Scheduler();
        Views views = new Views(folder.views(), log, scheduler);
        Queries queries = new Queries(views, log, clock);
        views.start();
        Writer writer = Writer.start(log, clock, () -> UUID.randomUUID().toString(), new WriterMonitor() {
            @Override
            public void answered(Command<?> command, Throwable failure, long nanos) {
                reached.accept(command.getClass().getSimpleName());
            }
        });
        LiveSettings live = new LiveSettings(folder, Map.of(), settings);
        Bubblewrap bubblewrap = new Bubblewrap(folder, live::now, Map.of());
        WorkerRuntime real = new CommandRuntime(
                folder,
                new Credentials("unused", live, clock, log),
                new WorkerProcesses(
                        folder, bubblewrap, live::now, System.getenv(), "unused", () -> "unused", scheduler));
        WorkerRuntime dying = new WorkerRuntime() {
            @Override
            public Optional<String> whyNotFor(String agentId, Agent agent) {
                return real.whyNotFor(agentId, agent);
            }

            @Override
            public Run start(Job job) throws IOException {
                Run run = real.start(job);
                new Workers(Path.of(System.getenv("TRACES"))).tree(args[1]);
                reached.accept("spawned");
                return run;
            }
        };
        Repositories repositories = new Repositories(live, folder, bubblewrap, log, writer, queries);
        SetupCache setups =
                new SetupCache(repositories.workFolder(), CheckSuite.Host.ofServer(live, bubblewrap, "", scheduler));
        LocalChecks checks = new LocalChecks(repositories.workFolder(), setups, scheduler);
        Baselines baselines = new Baselines(
                repositories, checks, new PassedTrees(checks, InstantSource.system()), queries, writer, scheduler);
        Cluster cluster = new Cluster(log, scheduler);
        new Dispatch(
                        live,
                        clock,
                        log,
                        queries,
                        writer,
                        cluster,
                        dying,
                        new NoRunners(),
                        new GitWorkspaces(
                                live,
                                repositories,
                                new CardWorktrees(repositories, baselines, queries, writer, cluster),
                                new WorktreeLeases(),
                                baselines,
                                checks,
                                setups,
                                writer),
                        new ClaimWaiters(InstantSource.system(), log, queries, writer, scheduler),
                        scheduler)
                .start(new Requester(LocalUser.actor(), WorkspaceAccess.UNRESTRICTED), new CardId(args[1]), null, null)
                .join();
        Runtime.getRuntime().halt(1);
    }
}

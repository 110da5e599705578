package dev.workboard.server.embedded;

import dev.workboard.command.Writer;
import dev.workboard.command.WriterMonitor;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.dashboards.WidgetHost;
import dev.workboard.delivery.GitWorkspaces;
import dev.workboard.delivery.change.CardWorktrees;
import dev.workboard.delivery.change.ChangeRedaction;
import dev.workboard.delivery.change.RunnerCode;
import dev.workboard.delivery.change.WorktreeLeases;
import dev.workboard.delivery.check.BaselineRefresh;
import dev.workboard.delivery.check.Baselines;
import dev.workboard.delivery.check.CheckSuite;
import dev.workboard.delivery.check.Checks;
import dev.workboard.delivery.check.LocalChecks;
import dev.workboard.delivery.check.PassedTrees;
import dev.workboard.delivery.check.RoutedChecks;
import dev.workboard.delivery.check.RunnerChecks;
import dev.workboard.delivery.check.SetupCache;
import dev.workboard.delivery.receipt.Receipts;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.forge.Forges;
import dev.workboard.log.EventLog;
import dev.workboard.node.Scrubber;
import dev.workboard.node.ViewsCatchUp;
import dev.workboard.node.cluster.Broadcaster;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.Settings;
import dev.workboard.node.reaction.Reaction;
import dev.workboard.openclaw.GatewayLink;
import dev.workboard.projection.Views;
import dev.workboard.protocol.AllOperations;
import dev.workboard.protocol.agent.AgentOperations;
import dev.workboard.protocol.catalog.Catalog;
import dev.workboard.protocol.dashboard.AppOperations;
import dev.workboard.protocol.dashboard.BridgeOperations;
import dev.workboard.protocol.dashboard.ChatOperations;
import dev.workboard.protocol.dashboard.DashboardOperations;
import dev.workboard.protocol.dashboard.DashboardTools;
import dev.workboard.protocol.dispatch.DispatchOperations;
import dev.workboard.protocol.dispatch.SlashCommand;
import dev.workboard.protocol.fleet.FleetOperations;
import dev.workboard.protocol.gate.BaselineOperations;
import dev.workboard.protocol.gate.GateOperations;
import dev.workboard.protocol.gate.GitCalls;
import dev.workboard.protocol.gate.OversightOperations;
import dev.workboard.protocol.gate.TakeoverOperations;
import dev.workboard.protocol.history.HistoryOperations;
import dev.workboard.protocol.history.RedactionOperations;
import dev.workboard.protocol.key.KeyOperations;
import dev.workboard.protocol.link.LinkOperations;
import dev.workboard.protocol.repository.ForgeOperations;
import dev.workboard.protocol.repository.RepositoryOperations;
import dev.workboard.protocol.session.SessionOperations;
import dev.workboard.protocol.status.StatusOperations;
import dev.workboard.protocol.webhook.WebhookOperations;
import dev.workboard.query.bus.Queries;
import dev.workboard.webhooks.Webhooks;
import dev.workboard.workers.dispatch.ClaimWaiters;
import dev.workboard.workers.dispatch.Dispatch;
import dev.workboard.workers.dispatch.WorkerOutput;
import dev.workboard.workers.fleet.CodeTransfers;
import dev.workboard.workers.fleet.RemoteChecks;
import dev.workboard.workers.fleet.Runners;
import dev.workboard.workers.isolation.Bubblewrap;
import dev.workboard.workers.runtime.NoRunners;
import dev.workboard.workers.runtime.WorkerEnvironment;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * The whole catalog on a data folder, with no server and no Spring, for a process that lives for a few calls. It starts
 * no workers, and keeps no connection to a Gateway.
 */
public final class EmbeddedNode implements AutoCloseable {
    private final Scheduler scheduler = new Scheduler();
    private final LiveSettings live;
    private final EventLog log;
    private final Cluster cluster;
    private final Views views;
    private final Queries queries;
    private final Writer writer;
    private final GatewayLink link;
    private final Dispatch dispatch;
    private final Baselines baselines;
    private final Forges forges;
    private final WidgetHost widgets;
    private final Reaction offerWork;
    private final Reaction deleteWorkerOutput;
    private final Catalog catalog;

    /** Opens a node that has no variables, and so can run neither Git nor a check. */
    public EmbeddedNode(DataFolder folder, Settings settings, InstantSource clock) {
        this(folder, settings, Map.of(), clock);
    }

    /** The caller must own the folder; see {@link DataFolder#tryOwn()}. */
    public EmbeddedNode(DataFolder folder, Settings settings, Map<String, String> environment, InstantSource clock) {
        live = new LiveSettings(folder, environment, settings);
        log = EventLog.open(folder.database());
        cluster = new Cluster(log, scheduler);
        views = new Views(folder.views(), log, scheduler);
        queries = new Queries(views, log, clock);
        writer = Writer.start(log, clock, () -> UUID.randomUUID().toString(), WriterMonitor.NONE);

        Broadcaster broadcaster = new Broadcaster(cluster);
        ClaimWaiters claimWaiters = new ClaimWaiters(clock, log, queries, writer, scheduler);
        WorkerOutput output = new WorkerOutput(folder, queries, cluster, scheduler);
        String token = folder.token(environment).orElse("");
        Bubblewrap bubblewrap =
                new Bubblewrap(folder, live::now, WorkerEnvironment.inherited(environment, token), scheduler);
        Repositories repositories = new Repositories(live, folder, bubblewrap, log, writer, queries);
        forges = new Forges(live, repositories, clock);
        Runners runners = new Runners(log, clock);
        SetupCache setups =
                new SetupCache(repositories.workFolder(), CheckSuite.Host.ofServer(live, bubblewrap, token, scheduler));
        Checks checks = new RoutedChecks(
                new LocalChecks(repositories.workFolder(), setups, scheduler),
                new RunnerChecks(new RemoteChecks(runners, clock), queries));
        baselines = new Baselines(repositories, checks, new PassedTrees(checks, clock), queries, writer, scheduler);
        CardWorktrees worktrees = new CardWorktrees(repositories, baselines, queries, writer, cluster);

        link = new GatewayLink(live, folder, clock, log, writer, cluster, broadcaster, scheduler);
        dispatch = new Dispatch(
                live,
                clock,
                log,
                queries,
                writer,
                cluster,
                WorkerRuntime.NONE,
                new NoRunners(),
                new GitWorkspaces(
                        live, repositories, worktrees, new WorktreeLeases(), baselines, checks, setups, writer),
                claimWaiters,
                scheduler);
        widgets = new WidgetHost(settings, clock, queries, cluster, scheduler);
        offerWork = Reaction.toLatest("offer-work", log, claimWaiters);
        deleteWorkerOutput = Reaction.toEach("delete-worker-output", log, output);

        Webhooks webhooks = new Webhooks(live, log, writer, clock, cluster, () -> "http://localhost");
        webhooks.enlist();
        DispatchOperations dispatching = new DispatchOperations(dispatch, claimWaiters, output, link, live);
        DashboardOperations dashboards = new DashboardOperations(settings, widgets, broadcaster);
        ChatOperations chat = new ChatOperations(link, broadcaster, widgets);
        GitCalls git = new GitCalls(scheduler);
        catalog = new Catalog(
                AllOperations.DECLARED,
                List.of(
                        dispatching,
                        dashboards,
                        chat,
                        new HistoryOperations(views),
                        new RedactionOperations(
                                log,
                                writer,
                                output,
                                new ChangeRedaction(
                                        repositories, worktrees, checks, log, queries, writer, cluster, scheduler),
                                new Scrubber(writer, views, cluster, scheduler),
                                scheduler),
                        new RepositoryOperations(live),
                        new ForgeOperations(forges, scheduler),
                        new SessionOperations(link),
                        new KeyOperations(() -> CompletableFuture.completedFuture(null)),
                        new StatusOperations(live, log, views, cluster, dispatch, link, webhooks),
                        new WebhookOperations(webhooks),
                        new LinkOperations(link),
                        new AgentOperations(live),
                        new FleetOperations(
                                runners,
                                new CodeTransfers(
                                        runners,
                                        new RunnerCode(repositories, worktrees, baselines),
                                        writer,
                                        queries,
                                        folder,
                                        scheduler),
                                live,
                                bubblewrap),
                        new GateOperations(
                                repositories, queries, new Receipts(folder, cluster, queries, repositories), git),
                        new TakeoverOperations(repositories, worktrees, git),
                        new OversightOperations(dispatch, repositories, git),
                        new BaselineOperations(new BaselineRefresh(repositories, checks, baselines)),
                        new SlashCommand(dispatching),
                        new BridgeOperations(widgets, chat, link),
                        new AppOperations(widgets),
                        new DashboardTools(settings, dashboards, broadcaster)),
                log,
                writer,
                queries,
                clock,
                cluster,
                link,
                runners,
                live);
        views.start();
        offerWork.start();
        deleteWorkerOutput.start();
    }

    public Catalog catalog() {
        return catalog;
    }

    public LiveSettings settings() {
        return live;
    }

    public EventLog log() {
        return log;
    }

    public Queries queries() {
        return queries;
    }

    public Writer writer() {
        return writer;
    }

    /** Returns when the views show the whole log, and reports progress while that takes time. */
    public void catchUp(Consumer<String> report) {
        ViewsCatchUp.await(views, report);
    }

    @Override
    public void close() {
        deleteWorkerOutput
                .caughtUp()
                .completeOnTimeout(null, 5, TimeUnit.SECONDS)
                .join();
        deleteWorkerOutput.close();
        offerWork.close();
        baselines.close();
        forges.close();
        dispatch.close();
        link.close();
        widgets.close();
        cluster.close();
        writer.close();
        views.close();
        queries.close();
        log.close();
        scheduler.close();
    }
}

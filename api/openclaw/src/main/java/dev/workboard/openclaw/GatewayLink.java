package dev.workboard.openclaw;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.command.Writer;
import dev.workboard.command.session.WarnOfSessions;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.session.Session;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.log.EventLog;
import dev.workboard.node.cluster.Broadcaster;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.cluster.Topic;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.table.SideTables;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.net.URI;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The link to an OpenClaw Gateway, which may be unset. Everything else works while it is down. */
public final class GatewayLink implements AutoCloseable {
    private static final String DOWN = "The link to the Gateway is down, so its sessions show as they were last seen.";

    /** The Gateway truncates the name of an MCP server to this many characters. */
    private static final int SERVER_NAME_LIMIT = 30;

    private final LiveSettings settings;
    private final InstantSource clock;
    private final EventLog log;
    private final Writer writer;
    private final Cluster cluster;
    private final ConnectionManager keeper;
    private final GatewayRuntime runtime;
    private final Broadcaster broadcaster;
    private final Topic<String, LinkStatus> statuses;
    private volatile boolean started;

    public GatewayLink(
            LiveSettings settings,
            DataFolder folder,
            InstantSource clock,
            EventLog log,
            Writer writer,
            Cluster cluster,
            Broadcaster broadcaster,
            Scheduler scheduler) {
        this.broadcaster = broadcaster;
        this.settings = settings;
        this.clock = clock;
        this.log = log;
        this.writer = writer;
        this.cluster = cluster;
        keeper = new ConnectionManager(
                new PairingStore(folder, cluster.coordinator().orElse(null)),
                settings.now().gateway(),
                this::warnBoards,
                scheduler);
        runtime = new GatewayRuntime(keeper, clock);
        statuses = cluster.topic("link", String.class, LinkStatus.class, none -> completedFuture(keeper.status()));
    }

    /** Returns the name of the MCP server entry through which one of the Gateway's agents reaches Workboard's tools. */
    public static String mcpServerOf(String agentId) {
        String name = "wb-" + SessionKey.part(agentId);
        return name.length() <= SERVER_NAME_LIMIT
                ? name
                : name.substring(0, SERVER_NAME_LIMIT - 6)
                        + Sha256.hex(agentId.getBytes(UTF_8)).substring(0, 6);
    }

    /** Connects and stays connected. Completes when the first attempt is over. */
    public CompletableFuture<Void> start() {
        started = true;
        return keeper.start(this::tasks);
    }

    /** Leaves the link and its runs to another node. It is called when this node loses the lead. */
    public void standBy() {
        started = false;
        keeper.standBy();
        runtime.forgetAll();
    }

    private List<LinkTask> tasks() {
        GatewaySessionCache sessions = new GatewaySessionCache();
        List<LinkTask> tasks = new ArrayList<>(List.of(
                runtime,
                new SessionFeed(log, writer, sessions, runtime, broadcaster),
                new PullRequestFeed(clock, writer, sessions),
                new AutomationTrigger(clock, log, writer)));
        if (Boolean.TRUE.equals(settings.now().gateway().observe())) {
            tasks.add(new HealthObserver(clock, writer, sessions));
        }
        return tasks;
    }

    /** Sets or clears the warning with which Sessions boards say that the link is down. */
    private void warnBoards(LinkStatus status) {
        boolean current = status.state() == LinkStatus.State.CONNECTED || status.state() == LinkStatus.State.UNLINKED;
        writer.send(new WarnOfSessions(current ? null : DOWN), SessionFeed.ACTOR)
                .exceptionally(unwritable -> false)
                .join();
    }

    public WorkerRuntime runtime() {
        return runtime;
    }

    public GatewayChat chat() {
        return new GatewayChat(keeper, settings);
    }

    private LinkStatus status() {
        return keeper.status();
    }

    /** Completes with the link's status on the leader, which is the node that holds the connection. */
    public CompletableFuture<LinkStatus> leadersStatus() {
        return cluster.follows() && address().isPresent() ? statuses.askLeader("") : completedFuture(status());
    }

    public Optional<URI> address() {
        if (cluster.follows()) {
            keeper.reread();
        }
        return keeper.pairing().map(pairing -> URI.create(pairing.url()));
    }

    /** Aborts a run that somebody else started in one of the Gateway's sessions. The Gateway may refuse, without admin scope. */
    public CompletableFuture<?> abortRunIn(@Nullable String sessionKey) {
        String key = SessionKey.canonical(requireNonNullElse(sessionKey, "none"));
        boolean running = sessionKey != null
                && SideTables.read(
                        log,
                        tables -> tables.sessions().isLinked(key)
                                && tables.sessions()
                                        .find(key)
                                        .filter(session -> session.run().live())
                                        .isPresent());
        return keeper.open()
                .filter(open -> running)
                .map(open -> open.connection()
                        .request("sessions.abort", Map.of("key", key))
                        .handle((aborted, failure) -> {
                            if (failure != null) {
                                LoggerFactory.getLogger(GatewayLink.class)
                                        .warn("The Gateway did not stop the run in {}: {}", key, failure.getMessage());
                            }
                            return true;
                        }))
                .orElse(completedFuture(false));
    }

    public CompletableFuture<LinkStatus> link(String url, @Nullable String token, boolean admin) {
        String configured = settings.now().gateway().url();
        if (configured != null && !configured.equals(url)) {
            throw new Refusal(
                    Refusal.Reason.LINK_IN_SETTINGS,
                    "The setting gateway.url names " + configured + ". Link to that, or change the setting.");
        }
        return CompletableFuture.supplyAsync(() -> keeper.link(url, token, admin), keeper.thread);
    }

    /**
     * Removes the link, and stops the workers that run on the Gateway. Its sessions stay in the registry as they were
     * last seen.
     */
    public CompletableFuture<LinkStatus> unlink(String url) {
        if (settings.now().gateway().url() != null) {
            throw new Refusal(
                    Refusal.Reason.LINK_IN_SETTINGS, "The link comes from the setting gateway.url. Remove that first.");
        }
        if (!address().equals(Optional.of(URI.create(url)))) {
            throw new Refusal(Refusal.Reason.NOT_LINKED, "There is no link to " + url + ". See 'workboard status'.");
        }
        return CompletableFuture.supplyAsync(
                () -> {
                    runtime.abortAll(
                            new WorkerRuntime.Ending(Session.Run.ABORTED, "The link to the Gateway was removed."));
                    keeper.replace(null);
                    return status();
                },
                keeper.thread);
    }

    @Override
    public void close() {
        keeper.close();
        if (started && address().isPresent()) {
            started = false;
            warnBoards(LinkStatus.down(keeper.pairing().orElseThrow(), "the server has stopped"));
        }
    }
}

package dev.workboard.api.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.api.Workboard;
import dev.workboard.api.cluster.Topic;
import dev.workboard.api.runtime.WorkerRuntime;
import dev.workboard.api.socket.Announcer;
import dev.workboard.command.session.WarnOfSessions;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.session.Session;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.table.SideTables;
import java.net.URI;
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

    /** The Gateway cuts the name of an MCP server here. */
    private static final int SERVER_NAME_LIMIT = 30;

    private final Workboard workboard;
    private final Line line;
    private final GatewayRuntime runtime;
    private final Announcer announcer;
    private final Topic<String, LinkStatus> statuses;
    private volatile boolean started;

    public GatewayLink(Workboard workboard, Announcer announcer) {
        this.announcer = announcer;
        this.workboard = workboard;
        line = new Line(
                new PairingStore(
                        workboard.folder(), workboard.cluster().coordinator().orElse(null)),
                workboard.settings().gateway(),
                this::warnBoards);
        runtime = new GatewayRuntime(line, workboard.clock());
        statuses = workboard
                .cluster()
                .topic("link", String.class, LinkStatus.class, none -> completedFuture(line.status()));
    }

    /** The MCP entry through which one of the Gateway's agents reaches our tools. */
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
        return line.start(this::followers);
    }

    /** This node no longer leads, and so leaves the link and the runs on it to another. */
    public void standBy() {
        started = false;
        line.standBy();
        runtime.forgetAll();
    }

    private List<Follower> followers() {
        Roster roster = new Roster();
        List<Follower> followers = new ArrayList<>(List.of(
                runtime,
                new SessionFeed(workboard, roster, runtime, announcer),
                new PullRequests(workboard, roster),
                new Nudges(workboard)));
        if (Boolean.TRUE.equals(workboard.settings().gateway().observe())) {
            followers.add(new Observer(workboard, roster));
        }
        return followers;
    }

    private void warnBoards(LinkStatus status) {
        boolean current = status.state() == LinkStatus.State.CONNECTED || status.state() == LinkStatus.State.UNLINKED;
        workboard
                .writer()
                .send(new WarnOfSessions(current ? null : DOWN), SessionFeed.ACTOR)
                .exceptionally(unwritable -> false)
                .join();
    }

    public WorkerRuntime runtime() {
        return runtime;
    }

    public GatewayChat chat() {
        return new GatewayChat(line, workboard.settings());
    }

    public LinkStatus status() {
        return line.status();
    }

    CompletableFuture<LinkStatus> leadersStatus() {
        return workboard.cluster().follows() && address().isPresent()
                ? statuses.askLeader("")
                : completedFuture(status());
    }

    public Optional<URI> address() {
        if (workboard.cluster().follows()) {
            line.reread();
        }
        return line.pairing().map(pairing -> URI.create(pairing.url()));
    }

    /** Aborts a run that somebody else started in one of the Gateway's sessions. The Gateway may refuse, without admin scope. */
    public CompletableFuture<?> abortRunIn(@Nullable String sessionKey) {
        String key = SessionKey.canonical(requireNonNullElse(sessionKey, "none"));
        boolean running = sessionKey != null
                && SideTables.read(
                        workboard.log(),
                        tables -> tables.sessions().isLinked(key)
                                && tables.sessions()
                                        .find(key)
                                        .filter(session -> session.run().live())
                                        .isPresent());
        return line.open()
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

    CompletableFuture<LinkStatus> link(String url, @Nullable String token, boolean admin) {
        String configured = workboard.settings().gateway().url();
        if (configured != null && !configured.equals(url)) {
            throw Refusal.invalid(
                    "The setting gateway.url names " + configured + ". Link to that, or change the setting.");
        }
        return CompletableFuture.supplyAsync(() -> line.link(url, token, admin), line.thread);
    }

    /** Stops the workers that run there. The sessions stay, as they were last seen. */
    CompletableFuture<LinkStatus> unlink(String url) {
        if (workboard.settings().gateway().url() != null) {
            throw Refusal.invalid("The link comes from the setting gateway.url. Remove that first.");
        }
        if (!address().equals(Optional.of(URI.create(url)))) {
            throw Refusal.invalid("There is no link to " + url + ". See 'workboard status'.");
        }
        return CompletableFuture.supplyAsync(
                () -> {
                    runtime.abortAll(
                            new WorkerRuntime.Ending(Session.Run.ABORTED, "The link to the Gateway was removed."));
                    line.replace(null);
                    return status();
                },
                line.thread);
    }

    @Override
    public void close() {
        line.close();
        if (started && address().isPresent()) {
            started = false;
            warnBoards(LinkStatus.down(line.pairing().orElseThrow(), "the server has stopped"));
        }
    }
}

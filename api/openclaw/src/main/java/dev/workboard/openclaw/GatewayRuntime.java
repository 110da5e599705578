package dev.workboard.openclaw;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Json;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.access.Scope;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Launch;
import dev.workboard.domain.card.RunEvent.LaunchAccepted;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.node.config.Agent;
import dev.workboard.workers.runtime.WorkerRuntime;
import dev.workboard.workers.runtime.WorkerRuntime.Ending;
import dev.workboard.workers.runtime.WorkerRuntime.Job;
import java.io.IOException;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Runs workers as sessions of the Gateway's agents. */
final class GatewayRuntime implements WorkerRuntime, LinkTask {
    private static final String ENGINE = "openclaw";

    private final ConnectionManager keeper;
    private final InstantSource clock;
    private final Set<GatewayRun> runs = ConcurrentHashMap.newKeySet();
    private final Queue<String> released = new ConcurrentLinkedQueue<>();

    GatewayRuntime(ConnectionManager keeper, InstantSource clock) {
        this.keeper = keeper;
        this.clock = clock;
    }

    private Pairing.Agents agents() {
        return keeper.pairing().map(Pairing::agents).orElse(Pairing.Agents.UNKNOWN);
    }

    /** Returns the Gateway's agent for a card's assignee. Unassigned cards go to its default agent. */
    private String agentFor(String assignee) {
        return assignee.equals(Card.DISPATCHER) ? agents().defaultId() : assignee.toLowerCase(Locale.ROOT);
    }

    /**
     * Derives the run's id on the Gateway from the provisional one. That is recorded before the run is sent, so the
     * next server can find the run even if this one dies in between.
     */
    private static String runIdFor(String provisionalRunId) {
        return UUID.nameUUIDFromBytes(provisionalRunId.getBytes(UTF_8)).toString();
    }

    @Override
    public Optional<String> whyNotFor(String agentId, Agent agent) {
        ConnectionManager.SignedIn open = keeper.open().orElse(null);
        if (open == null) {
            return Optional.of(
                    requireNonNullElse(keeper.status().message(), "No Gateway is linked. Run 'workboard link URL'."));
        }
        if (!Scope.WRITE.within(open.hello().scopes())) {
            return Optional.of("The Gateway has not granted the link " + Scope.WRITE.wireName() + ".");
        }
        return agents().ids().contains(agentFor(agentId))
                ? Optional.empty()
                : Optional.of("The Gateway has no agent " + agentId
                        + ", and no worker command is configured for it. Assign the card to one of "
                        + String.join(", ", agents().ids()) + ", or let an agent take it with claim_next.");
    }

    @Override
    public String toolPrefix(String agentId) {
        return GatewayLink.mcpServerOf(agentFor(agentId)) + "__";
    }

    @Override
    public Run start(Job job) throws IOException {
        GatewayConnection gateway = keeper.open()
                .orElseThrow(() -> new IOException("the link to the Gateway is down"))
                .connection();
        String key = SessionKey.canonical(job.sessionKey(), agents().defaultId());
        String model = job.provider() == null || job.model() == null ? job.model() : job.provider() + "/" + job.model();
        if (job.provider() != null && model == null) {
            throw new IOException("the Gateway needs a model beside the provider " + job.provider());
        }
        GatewayRun run = new GatewayRun(
                this,
                new LaunchAccepted(
                        key,
                        runIdFor(job.provisionalRunId()),
                        requireNonNullElse(job.provider(), ENGINE),
                        job.model()));
        try {
            gateway.call(
                    "sessions.create",
                    Json.MAPPER
                            .createObjectNode()
                            .put("key", key)
                            .put("agentId", SessionKey.agentOf(key))
                            .put("model", model)
                            .put("cwd", job.scratch() ? null : job.folder().toString())
                            .removeNulls());
        } catch (GatewayRefusal | Unavailable e) {
            throw new IOException("the Gateway made no session: " + e.getMessage(), e);
        }
        try {
            gateway.call(
                    "agent",
                    Map.of(
                            "sessionKey",
                            key,
                            "message",
                            job.prompt(),
                            "idempotencyKey",
                            run.accepted().runId(),
                            "deliver",
                            false,
                            "lane",
                            "workboard:" + job.boardId() + ":" + job.cardId(),
                            "bootstrapContextMode",
                            "lightweight",
                            "cleanupBundleMcpOnRunEnd",
                            true));
        } catch (GatewayRefusal e) {
            throw new IOException("the Gateway refused the run: " + e.getMessage(), e);
        } catch (Unavailable unanswered) { // it may be running, which its session will show
            LoggerFactory.getLogger(GatewayRuntime.class)
                    .warn("The Gateway did not confirm the run of {}: {}", job.cardId(), unanswered.getMessage());
        }
        runs.add(run);
        return run;
    }

    @Override
    public Optional<Run> resume(Card card) {
        Launch launch = card.launch();
        if (launch == null
                || keeper.pairing().isEmpty()
                || launch.phase() == Launch.Phase.FAILED
                || (launch.phase() == Launch.Phase.ACCEPTED
                        && !runIdFor(launch.provisionalRunId()).equals(launch.acceptedRunId()))) {
            return Optional.empty();
        }
        String key = SessionKey.canonical(
                requireNonNullElse(launch.acceptedSessionKey(), launch.requestedSessionKey()), agents().defaultId());
        GatewayRun run =
                new GatewayRun(this, new LaunchAccepted(key, runIdFor(launch.provisionalRunId()), ENGINE, null));
        runs.add(run);
        return Optional.of(run);
    }

    /**
     * Asks the Gateway to abort a run. A request that does not get through is stored, and sent with the next
     * connection.
     */
    CompletableFuture<?> abort(LaunchAccepted run) {
        return keeper.open()
                .map(open -> open.connection().request("sessions.abort", abortOf(run.runId(), run.sessionKey())))
                .orElseGet(() -> CompletableFuture.failedFuture(new Unavailable("the link is down", null)))
                .whenComplete((sent, failure) -> {
                    if (failure != null) {
                        changeAborts(aborts -> aborts.put(run.runId(), run.sessionKey()));
                    }
                });
    }

    private static Object abortOf(String runId, String sessionKey) {
        return Map.of("key", sessionKey, "runId", runId);
    }

    private void changeAborts(Consumer<Map<String, String>> change) {
        keeper.amend(pairing -> {
            Map<String, String> aborts = new HashMap<>(pairing.unsentAborts());
            change.accept(aborts);
            return pairing.withAborts(aborts);
        });
    }

    @Override
    public void connected(GatewayConnection gateway) {
        keeper.pairing().map(Pairing::unsentAborts).orElse(Map.of()).forEach((runId, key) -> {
            try {
                gateway.call("sessions.abort", abortOf(runId, key));
            } catch (GatewayRefusal e) {
                LoggerFactory.getLogger(GatewayRuntime.class)
                        .warn("The Gateway did not stop the run {}: {}", runId, e.getMessage());
            }
            changeAborts(aborts -> aborts.remove(runId));
        });
        runs.forEach(run -> run.poll(gateway, clock.millis(), true));
    }

    @Override
    public void tick(GatewayConnection gateway) {
        runs.forEach(run -> run.poll(gateway, clock.millis(), false));
    }

    void onSessionRow(GatewaySession row) {
        runsOf(row.key()).forEach(run -> run.onSessionRow(row));
    }

    boolean supervises(String sessionKey) {
        return runsOf(sessionKey).findAny().isPresent();
    }

    private Stream<GatewayRun> runsOf(String sessionKey) {
        return runs.stream().filter(run -> run.accepted().sessionKey().equals(sessionKey));
    }

    void release(GatewayRun run) {
        runs.remove(run);
        released.add(run.accepted().sessionKey());
    }

    /**
     * Takes the keys of the sessions whose supervision has ended since the last call. From then on, the state of their
     * runs is copied from the Gateway again.
     */
    List<String> released() {
        return Stream.generate(released::poll).takeWhile(Objects::nonNull).toList();
    }

    void forgetAll() {
        runs.clear();
    }

    @Override
    public boolean runsElsewhere(String agentId) {
        return true;
    }

    /** Aborts every run and waits until all have ended. It is called before the link is removed. */
    void abortAll(Ending why) {
        runs.forEach(run -> run.abort(why));
        CompletableFuture.allOf(runs.stream().map(Run::ending).toArray(CompletableFuture<?>[]::new))
                .join();
    }
}

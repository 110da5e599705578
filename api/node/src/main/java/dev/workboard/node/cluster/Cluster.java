package dev.workboard.node.cluster;

import static java.util.Objects.requireNonNull;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import dev.workboard.log.EventLog;
import dev.workboard.sql.NodeCoordinator;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This node's membership among the servers that share a store: which others are there, and whether this one leads.
 * Every decision is made in the log, so two nodes that both believe they lead do no harm.
 */
public final class Cluster implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Cluster.class);
    private static final Duration CHECK_INTERVAL = Duration.ofMillis(250);
    /**
     * How long a node may be absent before it counts as dead. It is long enough for all nodes to reconnect to a
     * database that was restarted.
     */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final int node = new SecureRandom().nextInt(NodeCoordinator.FIRST_NODE, Integer.MAX_VALUE);
    private final EventLog log;
    private final @Nullable NodeCoordinator coordinator;
    private final NodeRpc rpc;
    /**
     * When each node was last seen as a member, by {@link System#nanoTime()}. It is cleared whenever this node joins
     * again.
     */
    private final Map<Integer, Long> seenAt = new ConcurrentHashMap<>();

    private final CompletableFuture<Void> joined = new CompletableFuture<>();
    private volatile long joinedAt;
    private volatile long checkedAt;
    private volatile boolean leads;
    private volatile boolean closed;
    private volatile NodeCoordinator.@Nullable Presence currentPresence;
    private final TaskQueue membership;

    /** Why the last attempt to join failed, so that each cause is logged once. Only the membership thread uses it. */
    private @Nullable String joinFailure;

    public Cluster(EventLog log, Scheduler scheduler) {
        membership = scheduler.queue("membership");
        this.log = log;
        coordinator = log.database().coordinator().orElse(null);
        rpc = new NodeRpc(node, scheduler);
        leads = coordinator == null;
    }

    /** Returns this node's number, which is drawn at random at each start. */
    public int node() {
        return node;
    }

    public boolean leads() {
        return leads;
    }

    /** Whether the store can have other servers. */
    public boolean shared() {
        return coordinator != null;
    }

    /**
     * Whether this node has joined and does not lead, so that another server leads or is about to. It is false for a
     * CLI command, which never joins and so has no leader to ask.
     */
    public boolean follows() {
        return !leads && joined.isDone();
    }

    public Optional<NodeCoordinator> coordinator() {
        return Optional.ofNullable(coordinator);
    }

    /** Returns how many servers are in the cluster now. */
    public int size() {
        return coordinator == null ? 1 : coordinator.membership().nodes().size();
    }

    /**
     * Whether another node has been absent for longer than {@link #GRACE}. On SQLite, any other node is an earlier
     * server, and so is dead.
     */
    public boolean isDead(int other) {
        return other != node
                && (coordinator == null || checkedAt - seenAt.getOrDefault(other, joinedAt) > GRACE.toNanos());
    }

    /** Declares something that nodes can ask each other, and how this one answers it. */
    public <Q, A> Topic<Q, A> topic(
            String name, Class<Q> question, Class<A> answer, Function<Q, CompletableFuture<A>> handler) {
        return rpc.register(new Topic<>(name, question, answer, handler, rpc));
    }

    /**
     * Joins the cluster, and returns when the first attempt is over. A thread then keeps the membership, and joins
     * again whenever the connection is lost. {@code leading} is called when this node gains or loses the lead, and must
     * not block.
     */
    public void join(Consumer<Boolean> leading) {
        NodeCoordinator shared = requireNonNull(coordinator);
        rpc.sendThrough(shared);
        membership.execute(() -> {
            while (!closed) {
                stayJoined(shared, leading);
                LockSupport.parkNanos(closed ? 0 : CHECK_INTERVAL.toNanos());
            }
        });
        joined.join();
    }

    private void stayJoined(NodeCoordinator shared, Consumer<Boolean> leading) {
        currentPresence = null;
        try (NodeCoordinator.Presence presence = shared.join(node)) {

            currentPresence = presence;
            joinFailure = null;
            joinedAt = System.nanoTime();
            seenAt.clear();
            while (!closed) {
                checkMembers(presence, leading);
                for (long left = CHECK_INTERVAL.toMillis();
                        left > 0;
                        left = CHECK_INTERVAL
                                .minusNanos(System.nanoTime() - checkedAt)
                                .toMillis()) {
                    presence.receive(Duration.ofMillis(left), log::heardOf, rpc::received);
                }
            }
        } catch (RuntimeException e) {
            if (currentPresence != null && !closed) {
                LOG.warn("The connection to the database is lost, and will be made again: {}", e.getMessage());
            } else if (!closed && !Objects.equals(e.getMessage(), joinFailure)) {
                LOG.warn("This node could not join the others, and keeps trying: {}", e.getMessage());
                joinFailure = e.getMessage();
            }
        }
        rpc.giveUpOnAllBut(Set.of(), System.nanoTime());
        if (leads) {
            leads = false;
            leading.accept(false);
        }
        joined.complete(null);
    }

    private void checkMembers(NodeCoordinator.Presence presence, Consumer<Boolean> leading) {
        long now = System.nanoTime();
        Set<Integer> nodes = presence.membership().nodes();
        nodes.forEach(other -> seenAt.put(other, now));
        checkedAt = now;
        rpc.giveUpOnAllBut(nodes, now);
        if (!leads && presence.tryLead()) {
            leads = true;
            leading.accept(true);
        }
        joined.complete(null);
    }

    /** Leaves the cluster, and gives up the lead. */
    @Override
    public void close() {
        closed = true;
        rpc.close();
        Optional.ofNullable(currentPresence).ifPresent(NodeCoordinator.Presence::cutOff);
        membership.closeAndAwait(Duration.ofMinutes(1));
        coordinator().ifPresent(NodeCoordinator::close);
    }
}

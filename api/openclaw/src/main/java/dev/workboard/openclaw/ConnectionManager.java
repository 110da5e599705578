package dev.workboard.openclaw;

import dev.workboard.concurrent.Backoff;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.Values;
import dev.workboard.node.config.Settings;
import dev.workboard.node.wire.Failure;
import dev.workboard.sql.StorageException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** Keeps a connection to the Gateway, and makes a new one with back-off when it is lost or falls silent. */
@SuppressWarnings("FutureReturnValueIgnored") // background tasks handle their own failures
final class ConnectionManager implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ConnectionManager.class);
    private static final Backoff RECONNECT = new Backoff(Duration.ofMillis(500), Duration.ofSeconds(30));

    /** The Gateway's events that the tasks handle. The others carry transcripts, or nothing that Workboard needs. */
    private static final Set<String> HANDLED_EVENTS =
            Set.of(SessionFeed.CHANGED, HealthObserver.DIGEST, PullRequestFeed.CHANGED);

    /** A connection that has signed in. */
    record SignedIn(GatewayConnection connection, SignIn.Hello hello) {}

    final TaskQueue thread;

    private final PairingStore store;
    private final Settings.Gateway settings;
    private final Consumer<LinkStatus> report;
    private List<LinkTask> tasks = List.of();
    private @Nullable Pairing pairing;
    private volatile @Nullable SignedIn open;
    private volatile @Nullable GatewayConnection latest;
    private volatile LinkStatus status;
    private @Nullable Future<?> retry;
    private @Nullable Future<?> ticks;
    private @Nullable Supplier<List<LinkTask>> taskFactory;
    private int failures;

    ConnectionManager(PairingStore store, Settings.Gateway settings, Consumer<LinkStatus> report, Scheduler scheduler) {
        thread = scheduler.queue("the Gateway link");
        this.store = store;
        this.settings = settings;
        this.report = report;
        reread();
        status = pairing == null ? LinkStatus.UNLINKED : LinkStatus.down(pairing, "no server has connected to it yet");
    }

    /**
     * Reads the stored pairing again, since another node may have changed it. An address in the settings outranks it.
     */
    void reread() {
        Pairing kept = store.read().orElse(null);
        synchronized (this) {
            pairing = kept;
            if (settings.url() != null) {
                pairing = pairingFor(settings.url());
            }
        }
    }

    private Pairing pairingFor(String url) {
        return pairing().filter(kept -> kept.url().equals(url)).orElseGet(() -> Pairing.begin(url));
    }

    synchronized Optional<Pairing> pairing() {
        return Optional.ofNullable(pairing);
    }

    synchronized void amend(UnaryOperator<Pairing> change) {
        pairing().map(change).filter(changed -> !changed.equals(pairing)).ifPresent(this::keep);
    }

    private synchronized void keep(@Nullable Pairing changed) {
        store.keep(changed);
        pairing = changed;
    }

    LinkStatus status() {
        return status;
    }

    Optional<SignedIn> open() {
        return Optional.ofNullable(open).filter(current -> !current.connection.ended.isDone());
    }

    /**
     * Starts to keep the connection, with the given tasks on it. Completes when the first attempt to connect is over,
     * whether or not it succeeded.
     */
    CompletableFuture<Void> start(Supplier<List<LinkTask>> parts) {
        return CompletableFuture.runAsync(
                () -> {
                    if (ticks == null) {
                        ticks = thread.every(Duration.ofSeconds(1), this::tick);
                    }
                    taskFactory = parts;
                    begin();
                },
                thread);
    }

    /**
     * Creates the tasks and connects, if the link should run and does not yet. If the log cannot be read just now, the
     * next tick tries again.
     */
    private void begin() {
        Supplier<List<LinkTask>> parts = taskFactory;
        if (parts != null && tasks.isEmpty()) {
            try {
                reread();
                pairing().ifPresent(this::keep); // stores a new device key, so that its approval lasts
                tasks = parts.get();
                connect();
            } catch (StorageException e) {
                LOG.warn("The link to the Gateway cannot start yet: {}", e.getMessage());
            }
        }
    }

    /** Drops the connection and the tasks, because another node now leads and will connect. */
    void standBy() {
        thread.execute(() -> {
            taskFactory = null;
            tasks = List.of();
            disconnect();
        });
    }

    private void disconnect() {
        Optional.ofNullable(retry).ifPresent(planned -> planned.cancel(false));
        open().ifPresent(old -> old.connection.close());
        open = null;
    }

    /**
     * Signs in at an address on a trial connection, and stores it only if the Gateway admits this device or waits for
     * its approval. A typo therefore does not replace a link that works.
     */
    LinkStatus link(String url, @Nullable String token, boolean admin) {
        Pairing asking = pairingFor(url).asking(admin, token);
        try (GatewayConnection trial = new GatewayConnection(url, (name, payload) -> {})) {
            SignIn.Hello hello = signIn(trial, asking);
            Pairing admitted = asking.admitted(hello.deviceToken(), hello.agents());
            replace(admitted);
            return LinkStatus.connected(admitted, hello.scopes());
        } catch (GatewayRefusal | Unavailable e) {
            LinkStatus failed = LinkStatus.failed(asking, e);
            if (failed.state() == LinkStatus.State.PAIRING) {
                replace(asking);
            }
            return failed;
        }
    }

    /** Stores another pairing and, if the link is running, connects with it. Passing null removes the link. */
    void replace(@Nullable Pairing next) {
        keep(next);
        failures = 0;
        if (!tasks.isEmpty()) {
            connect();
        } else if (next == null) {
            publishStatus(LinkStatus.UNLINKED);
        }
    }

    private SignIn.Hello signIn(GatewayConnection connection, Pairing as) {
        latest = connection;
        return SignIn.perform(
                connection,
                as,
                Values.or(as.sharedToken(), settings.token()),
                as.admin() || Boolean.TRUE.equals(settings.admin()));
    }

    private void connect() {
        disconnect();
        Pairing as = pairing().orElse(null);
        if (as == null || thread.isClosed()) {
            publishStatus(as == null ? LinkStatus.UNLINKED : status);
            return;
        }
        GatewayConnection connection = new GatewayConnection(as.url(), this::onEvent);
        try {
            SignIn.Hello hello = signIn(connection, as);
            amend(kept -> kept.admitted(hello.deviceToken(), hello.agents()));
            SignedIn opened = new SignedIn(connection, hello);
            open = opened;
            tasks.forEach(task -> task.connected(connection));
            failures = 0;
            publishStatus(LinkStatus.connected(pairing().orElse(as), hello.scopes()));
            connection.ended.thenAcceptAsync(
                    reason -> {
                        if (opened.equals(open)) {
                            retryLater(LinkStatus.down(as, reason));
                        }
                    },
                    thread);
        } catch (RuntimeException e) {
            connection.close();
            retryLater(LinkStatus.failed(as, e));
        }
    }

    private void retryLater(LinkStatus why) {
        open = null;
        if (why.state() != status.state() || failures == 0) {
            LOG.warn("{}", why.message());
        }
        publishStatus(why);
        long delay = RECONNECT.after(++failures).toMillis();
        retry = thread.after(
                Duration.ofMillis(delay + ThreadLocalRandom.current().nextLong(delay / 4)), this::connect);
    }

    private void publishStatus(LinkStatus now) {
        report.accept(now);
        status = now;
    }

    private void onEvent(String event, JsonNode payload) {
        if (HANDLED_EVENTS.contains(event)) {
            thread.execute(() -> runTasks((task, gateway) -> task.event(gateway, event, payload)));
        }
    }

    private void tick() {
        begin();
        open().filter(current -> current.connection
                                .silence()
                                .compareTo(current.hello.tick().multipliedBy(2))
                        > 0)
                .ifPresent(silent -> silent.connection.end("it has fallen silent"));
        runTasks(LinkTask::tick);
    }

    /**
     * Runs one step of every task. If one fails, the connection is ended, and the tasks catch up on what they missed
     * when it is made again.
     */
    private void runTasks(BiConsumer<LinkTask, GatewayConnection> step) {
        open().map(SignedIn::connection).ifPresent(connection -> {
            try {
                tasks.forEach(task -> step.accept(task, connection));
            } catch (RuntimeException e) {
                connection.end(
                        e instanceof GatewayRefusal
                                ? String.valueOf(e.getMessage())
                                : Failure.of(e).message());
            }
        });
    }

    @Override
    public void close() {
        thread.close();
        open().ifPresent(current -> {
            open = null;
            current.connection.close();
        });
        Optional.ofNullable(latest).ifPresent(GatewayConnection::close);
        thread.closeAndAwait(Duration.ofSeconds(5));
    }
}

package dev.workboard.workers.isolation;

import dev.workboard.concurrent.TaskQueue;
import dev.workboard.domain.card.Hosts;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A sandbox that is ready for its command. Closing it cuts its network, and deletes what was made for it. */
public final class OpenSandbox implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(OpenSandbox.class);
    private static final Duration LOOK_EVERY = Duration.ofMillis(500);

    private final List<String> prefix;
    private final Map<String, String> variables;
    private final SandboxFiles files;
    private final SandboxNetwork network;
    private final @Nullable SignInCopy signIn;
    private final ResourceLimits limits;
    private final CompletableFuture<String> exceeded = new CompletableFuture<>();
    private final Future<?> looking;
    private volatile @Nullable ProcessHandle watched;
    private Consumer<Hosts> listener = hosts -> {};
    private Hosts reported = Hosts.NONE;
    private boolean closed;

    OpenSandbox(
            List<String> prefix,
            SandboxLayout layout,
            SandboxFiles files,
            SandboxNetwork network,
            ResourceLimits limits,
            TaskQueue timer) {
        this.prefix = prefix;
        this.variables = layout.variables();
        this.signIn = layout.signIn();
        this.files = files;
        this.network = network;
        this.limits = limits;
        looking = timer.every(LOOK_EVERY, this::look);
    }

    /** Returns the words that go before a command to run it in here. They hold no secret. */
    public List<String> prefix() {
        return prefix;
    }

    /** Returns the address at which a process in here reaches Workboard. */
    public String addressOf(String workboard) {
        return variables.getOrDefault("WORKBOARD_URL", workboard);
    }

    /** Holds a process and all below it to the limits, in place of any earlier one. */
    public void watch(Process process) {
        watched = process.toHandle();
    }

    /** Completes with the reason just before the watched processes are ended for passing a limit. */
    public CompletableFuture<String> exceeded() {
        return exceeded;
    }

    public Hosts contacted() {
        return network.contacted();
    }

    /** The listener gets all the hosts so far whenever there are new ones, for the last time when the sandbox closes. */
    public synchronized void onContact(Consumer<Hosts> newListener) {
        listener = newListener;
    }

    private void look() {
        ProcessHandle root = watched;
        List<ProcessHandle> processes =
                root == null ? List.of() : root.descendants().toList();
        limits.exceededBy(processes).ifPresent(reason -> {
            exceeded.complete(reason);
            processes.forEach(ProcessHandle::destroyForcibly);
        });
        report();
    }

    private synchronized void report() {
        try {
            if (!closed && signIn != null) {
                signIn.sync();
            }
        } catch (IOException e) {
            LOG.debug("An agent's sign-in could not be kept in step", e);
        }
        Hosts hosts = contacted();
        if (!hosts.equals(reported)) {
            reported = hosts;
            listener.accept(hosts);
        }
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            looking.cancel(false);
            report();
            closed = true;
            try (files;
                    network) {
                watched = null;
            } catch (IOException e) {
                LOG.warn("A sandbox was not cleared away: {}", e.getMessage());
            }
        }
    }
}

package dev.workboard.dashboards;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.config.Settings;
import dev.workboard.query.bus.Queries;
import java.time.InstantSource;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Holds what a server needs to serve widgets: their tickets, the sandbox's address, the clients of MCP servers, and
 * each widget's latest notice.
 */
public final class WidgetHost implements AutoCloseable {
    private static final long REPEAT_MS = 5000;

    /** Where a client finds a sandbox that runs under a given content security policy. */
    public record SandboxAddress(
            String sandboxUrl, int sandboxPort, @Nullable String sandboxOrigin) {}

    private record Notice(String payload, long at) {}

    private final Tickets tickets;
    public final McpServers mcpServers;
    private final Settings settings;
    private final Cache<List<String>, Notice> latestNotices =
            Caffeine.newBuilder().maximumSize(1000).executor(Runnable::run).build();
    private volatile int sandboxPort;

    public WidgetHost(Settings settings, InstantSource clock, Queries queries, Cluster cluster, Scheduler scheduler) {
        String own = UUID.randomUUID().toString() + UUID.randomUUID();
        tickets = new Tickets(
                cluster.coordinator()
                        .map(shared -> shared.agreeOn("tickets", own))
                        .orElse(own),
                queries,
                clock);
        this.settings = settings;
        mcpServers = new McpServers(settings.mcpServers(), scheduler);
    }

    public Tickets tickets() {
        return tickets;
    }

    public void sandboxListensOn(int port) {
        sandboxPort = port;
    }

    /**
     * The sandbox's origin, as a source in the content security policy of the web UI. An open page keeps its policy, so
     * where the port may differ after a restart, any port is allowed.
     */
    public String sandboxSource() {
        boolean anyPort = requireNonNullElse(settings.sandbox().port(), 0) == 0;
        return requireNonNullElse(settings.sandbox().origin(), anyPort ? "*:*" : "*:" + sandboxPort);
    }

    public SandboxAddress sandbox(ContentSecurityPolicy policy) {
        return new SandboxAddress(
                policy.sandboxUrl(), sandboxPort, settings.sandbox().origin());
    }

    /** Records a widget's notice, and returns whether the widget sent the same one within the last five seconds. */
    public synchronized boolean isRepeat(String sessionKey, String widget, String payload, long now) {
        Notice latest = latestNotices.getIfPresent(List.of(sessionKey, widget));
        boolean repeat = latest != null && latest.payload.equals(payload) && Math.abs(now - latest.at) < REPEAT_MS;
        if (!repeat) {
            latestNotices.put(List.of(sessionKey, widget), new Notice(payload, now));
        }
        return repeat;
    }

    @Override
    public void close() {
        mcpServers.close();
    }
}

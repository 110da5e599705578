package dev.workboard.api.dashboard;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.workboard.api.access.Secret;
import dev.workboard.api.cluster.Cluster;
import dev.workboard.api.config.Settings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a process keeps for the widgets that it serves. */
public final class WidgetHost implements AutoCloseable {
    private static final long REPEAT_MS = 5000;

    /** Where a view finds a sandbox that runs under a certain policy. */
    record Sandbox(
            String sandboxUrl, int sandboxPort, @Nullable String sandboxOrigin) {}

    private record Notice(String payload, long at) {}

    final Tickets tickets;
    final McpServers mcpServers;
    private final Settings settings;
    private final Cache<List<String>, Notice> latestNotices =
            Caffeine.newBuilder().maximumSize(1000).executor(Runnable::run).build();
    private volatile int sandboxPort;

    public WidgetHost(Settings settings, Cluster cluster) {
        String own = Secret.random(32);
        tickets = new Tickets(cluster.coordinator()
                .map(shared -> shared.agreeOn("tickets", own))
                .orElse(own));
        this.settings = settings;
        mcpServers = new McpServers(settings.mcpServers());
    }

    public void sandboxListensOn(int port) {
        sandboxPort = port;
    }

    /** As a source in the web UI's own policy. */
    public String sandboxSource() {
        return requireNonNullElse(settings.sandbox().origin(), "*:" + sandboxPort);
    }

    Sandbox sandbox(Policy policy) {
        return new Sandbox(policy.sandboxUrl(), sandboxPort, settings.sandbox().origin());
    }

    /** False for a notice that the widget has given a moment ago. */
    synchronized boolean isNews(String sessionKey, String widget, String payload, long now) {
        Notice latest = latestNotices.getIfPresent(List.of(sessionKey, widget));
        boolean news = latest == null || !latest.payload.equals(payload) || Math.abs(now - latest.at) >= REPEAT_MS;
        if (news) {
            latestNotices.put(List.of(sessionKey, widget), new Notice(payload, now));
        }
        return news;
    }

    @Override
    public void close() {
        mcpServers.close();
    }
}

package dev.workboard.webhooks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.workboard.command.Writer;
import dev.workboard.command.reaction.EnlistProcessors;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Values;
import dev.workboard.log.EventLog;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.cluster.Topic;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.Webhook;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps an {@link Endpoint} going for each webhook in the settings, while this node leads. */
public final class Webhooks {
    private record OfNode(List<Endpoint.Health> endpoints) {}

    private final LiveSettings settings;
    private final EventLog log;
    private final Writer writer;
    private final InstantSource clock;
    private final Supplier<String> ownUrl;
    private final Topic<Boolean, OfNode> health;
    private final Map<String, Endpoint> endpoints = new ConcurrentHashMap<>();
    private @Nullable WebhookClient client;
    private boolean leads;

    public Webhooks(
            LiveSettings settings,
            EventLog log,
            Writer writer,
            InstantSource clock,
            Cluster cluster,
            Supplier<String> ownUrl) {
        this.settings = settings;
        this.log = log;
        this.writer = writer;
        this.clock = clock;
        this.ownUrl = ownUrl;
        health = cluster.topic(
                "webhooks",
                Boolean.class,
                OfNode.class,
                asked -> CompletableFuture.completedFuture(new OfNode(
                        endpoints.values().stream().map(Endpoint::health).toList())));
        settings.afterEachReload(this::follow);
    }

    /** Gives each new endpoint its place at the head, so that it gets all that is written from now on, even before a server runs. */
    public void enlist() {
        enlist(List.of());
    }

    private void enlist(List<String> gone) {
        List<String> present = settings.now().webhooks().keySet().stream()
                .map(Endpoint::processorOf)
                .toList();
        if (!present.isEmpty() || !gone.isEmpty()) {
            // If this fails, the reaction itself begins at the head.
            writer.send(
                            new EnlistProcessors(
                                    present,
                                    gone.stream().map(Endpoint::processorOf).toList()),
                            Actor.system("webhooks"))
                    .exceptionally(unavailable -> false)
                    .join();
        }
    }

    public synchronized void lead(boolean leading) {
        leads = leading;
        follow();
    }

    private synchronized void follow() {
        Map<String, Webhook> wanted = settings.now().webhooks();
        List<String> gone = Values.without(List.copyOf(endpoints.keySet()), wanted::containsKey);
        for (String name : List.copyOf(endpoints.keySet())) {
            Endpoint endpoint = requireNonNull(endpoints.get(name));
            if (!leads || endpoint.isGone() || !endpoint.settings.equals(wanted.get(name))) {
                requireNonNull(endpoints.remove(name)).close();
            }
        }
        if (leads) {
            enlist(gone);
            wanted.forEach((name, webhook) -> endpoints.computeIfAbsent(
                    name, absent -> new Endpoint(name, webhook, log, writer, clock, client(), this::pageUrl)));
        }
    }

    /** It is made at first use, since an HTTP client is slow to start. */
    private synchronized WebhookClient client() {
        if (client == null) {
            client = new WebhookClient();
        }
        return client;
    }

    private String pageUrl() {
        return requireNonNullElseGet(settings.now().publicUrl(), ownUrl).replaceFirst("/+$", "");
    }

    public CompletableFuture<List<Endpoint.Health>> health() {
        return settings.now().webhooks().isEmpty()
                ? CompletableFuture.completedFuture(List.of())
                : health.askAll(true)
                        .thenApply(nodes -> nodes.stream()
                                .flatMap(node -> node.endpoints.stream())
                                .sorted(Comparator.comparing(Endpoint.Health::name))
                                .toList());
    }

    /** Sends a sample once, and completes with why it was not taken, if it was not. */
    public CompletableFuture<Optional<String>> test(String name) {
        Webhook webhook = settings.now().webhooks().get(name);
        if (webhook == null) {
            throw new Refusal(
                    Refusal.Reason.WEBHOOK_NOT_FOUND,
                    "The settings have no webhook " + name + ". Add it to workboard.yaml, and run workboard reload.");
        }
        return client().send(webhook, WebhookMessage.sample(pageUrl(), clock.millis()))
                .thenApply(rejection -> rejection.map(SendFailure::reason));
    }
}

package dev.workboard.node.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import dev.workboard.domain.Json;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.Wire;
import dev.workboard.sql.NodeCoordinator;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;

/**
 * Carries questions and answers between nodes, through the database. No message is stored, so one that is lost with a
 * connection is not sent again.
 */
@SuppressWarnings("FutureReturnValueIgnored") // a message that cannot be sent ends with its asker's wait
final class NodeRpc implements AutoCloseable {
    /** A question has a topic. An answer has none, and has a body or a failure. */
    private record NodeMessage(
            long id,
            int from,
            int to,
            @Nullable String topic,
            @Nullable String body,
            @Nullable RemoteFailure failure) {}

    private record RemoteFailure(
            int status,
            String code,
            String message,
            String details,
            @Nullable Boolean retryable) {
        static RemoteFailure of(Failure failure) {
            return new RemoteFailure(
                    failure.status(),
                    failure.code(),
                    failure.message(),
                    new String(Wire.write(failure.details()), UTF_8),
                    failure.retryable());
        }

        Failure asFailure() {
            return new Failure(
                    status,
                    code,
                    message,
                    Json.MAPPER.readValue(details, new TypeReference<Map<String, Object>>() {}),
                    retryable);
        }
    }

    private record Awaited(int from, long since, CompletableFuture<Optional<String>> answer) {}

    private final int node;
    private final Map<String, Topic<?, ?>> topics = new ConcurrentHashMap<>();
    private final Map<Long, Awaited> awaited = new ConcurrentHashMap<>();
    private final AtomicLong ids = new AtomicLong();
    private final TaskQueue sending;
    private final TaskQueue reading;
    private volatile @Nullable NodeCoordinator coordinator;

    NodeRpc(int node, Scheduler scheduler) {
        sending = scheduler.queue("messages to nodes");
        reading = scheduler.queue("messages from nodes", 2);
        this.node = node;
    }

    void sendThrough(NodeCoordinator shared) {
        coordinator = shared;
    }

    <Q, A> Topic<Q, A> register(Topic<Q, A> topic) {
        topics.put(topic.name, topic);
        return topic;
    }

    /**
     * Asks the other nodes that {@code whom} picks, and completes with their answers as JSON. A node that leaves the
     * cluster, or does not answer in time, is left out.
     */
    CompletableFuture<List<String>> ask(
            String topic, Object question, Function<NodeCoordinator.Membership, Set<Integer>> whom, Duration timeout) {
        NodeCoordinator shared = coordinator;
        if (shared == null || reading.isClosed()) {
            return CompletableFuture.completedFuture(List.of());
        }
        String body = Json.MAPPER.writeValueAsString(question);
        return CompletableFuture.supplyAsync(
                        () -> whom.apply(shared.membership()).stream()
                                .filter(other -> other != node)
                                .map(other -> ask(
                                        new NodeMessage(ids.incrementAndGet(), node, other, topic, body, null),
                                        timeout))
                                .toList(),
                        sending)
                .thenCompose(answers -> CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new))
                        .thenApply(all -> answers.stream()
                                .flatMap(answer -> answer.join().stream())
                                .toList()));
    }

    private CompletableFuture<Optional<String>> ask(NodeMessage question, Duration timeout) {
        CompletableFuture<Optional<String>> answer = new CompletableFuture<Optional<String>>()
                .completeOnTimeout(Optional.empty(), timeout.toMillis(), TimeUnit.MILLISECONDS);
        awaited.put(question.id, new Awaited(question.to, System.nanoTime(), answer));
        answer.whenComplete((body, failure) -> awaited.remove(question.id));
        send(question);
        return answer;
    }

    private void send(NodeMessage message) {
        requireNonNull(coordinator).send(Json.MAPPER.writeValueAsBytes(message));
    }

    void received(byte[] json) {
        reading.execute(() -> read(Json.MAPPER.readValue(json, NodeMessage.class)));
    }

    private void read(NodeMessage message) {
        Awaited waiting = message.topic == null ? awaited.get(message.id) : null;
        if (message.to != node) {
            return;
        }
        if (message.topic != null) {
            requireNonNull(topics.get(message.topic))
                    .answer(requireNonNull(message.body))
                    .whenCompleteAsync(
                            (body, thrown) -> send(new NodeMessage(
                                    message.id,
                                    node,
                                    message.from,
                                    null,
                                    body,
                                    thrown == null ? null : RemoteFailure.of(Failure.of(thrown)))),
                            sending);
        } else if (waiting != null && message.failure != null) {
            waiting.answer.completeExceptionally(message.failure.asFailure().rejection());
        } else if (waiting != null) {
            waiting.answer.complete(Optional.ofNullable(message.body));
        }
    }

    /**
     * Stops waiting for answers from nodes that have left. {@code nodes} are the members at {@code moment}, by
     * {@link System#nanoTime()}, so questions that were asked after it keep waiting.
     */
    void giveUpOnAllBut(Set<Integer> nodes, long moment) {
        awaited.values().stream()
                .filter(waiting -> !nodes.contains(waiting.from) && waiting.since - moment < 0)
                .forEach(waiting -> waiting.answer.complete(Optional.empty()));
    }

    @Override
    public void close() {
        reading.close();
    }
}

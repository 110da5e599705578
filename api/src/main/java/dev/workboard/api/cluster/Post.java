package dev.workboard.api.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.workboard.api.wire.Failure;
import dev.workboard.api.wire.Wire;
import dev.workboard.domain.Json;
import dev.workboard.sql.NodeCoordinator;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Carries questions and answers between nodes. None is stored, so one that is lost with a connection is not sent again. */
@SuppressWarnings("FutureReturnValueIgnored") // a letter that cannot be sent ends with its asker's wait
final class Post implements AutoCloseable {
    /** A question has a topic. An answer has none, and has a body or a failure. */
    private record Letter(
            long id,
            int from,
            int to,
            @Nullable String topic,
            @Nullable String body,
            @Nullable Refused failure) {}

    private record Refused(
            int status,
            String code,
            String message,
            @Nullable String details,
            @Nullable Boolean retryable) {
        static Refused of(Failure failure) {
            return new Refused(
                    failure.status(),
                    failure.code(),
                    failure.message(),
                    failure.details() == null ? null : new String(Wire.write(failure.details()), UTF_8),
                    failure.retryable());
        }

        Failure asFailure() {
            return new Failure(
                    status, code, message, details == null ? null : Json.MAPPER.readTree(details), retryable);
        }
    }

    private record Awaited(int from, long since, CompletableFuture<Optional<String>> answer) {}

    private final int node;
    private final Map<String, Topic<?, ?>> topics = new ConcurrentHashMap<>();
    private final Map<Long, Awaited> awaited = new ConcurrentHashMap<>();
    private final AtomicLong ids = new AtomicLong();
    private final ExecutorService sending =
            Executors.newSingleThreadExecutor(task -> new Thread(task, "workboard-post"));
    private final ExecutorService reading =
            Executors.newFixedThreadPool(2, task -> new Thread(task, "workboard-letters"));
    private volatile @Nullable NodeCoordinator coordinator;

    Post(int node) {
        this.node = node;
    }

    void sendThrough(NodeCoordinator shared) {
        coordinator = shared;
    }

    <Q, A> Topic<Q, A> register(Topic<Q, A> topic) {
        topics.put(topic.name, topic);
        return topic;
    }

    /** The answers of those other nodes that stay on the roster. */
    CompletableFuture<List<String>> ask(
            String topic, Object question, Function<NodeCoordinator.Membership, Set<Integer>> whom, Duration patience) {
        NodeCoordinator shared = coordinator;
        if (shared == null) {
            return CompletableFuture.completedFuture(List.of());
        }
        String body = Json.MAPPER.writeValueAsString(question);
        return CompletableFuture.supplyAsync(
                        () -> whom.apply(shared.membership()).stream()
                                .filter(other -> other != node)
                                .map(other -> ask(
                                        new Letter(ids.incrementAndGet(), node, other, topic, body, null), patience))
                                .toList(),
                        sending)
                .thenCompose(answers -> CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new))
                        .thenApply(all -> answers.stream()
                                .flatMap(answer -> answer.join().stream())
                                .toList()));
    }

    private CompletableFuture<Optional<String>> ask(Letter question, Duration patience) {
        CompletableFuture<Optional<String>> answer = new CompletableFuture<Optional<String>>()
                .completeOnTimeout(Optional.empty(), patience.toMillis(), TimeUnit.MILLISECONDS);
        awaited.put(question.id, new Awaited(question.to, System.nanoTime(), answer));
        answer.whenComplete((body, failure) -> awaited.remove(question.id));
        send(question);
        return answer;
    }

    private void send(Letter letter) {
        requireNonNull(coordinator).send(Json.MAPPER.writeValueAsBytes(letter));
    }

    void received(byte[] message) {
        if (!reading.isShutdown()) {
            reading.execute(() -> read(Json.MAPPER.readValue(message, Letter.class)));
        }
    }

    private void read(Letter letter) {
        Awaited waiting = letter.topic == null ? awaited.get(letter.id) : null;
        if (letter.to != node) {
            return;
        }
        if (letter.topic != null) {
            requireNonNull(topics.get(letter.topic))
                    .answer(requireNonNull(letter.body))
                    .whenCompleteAsync(
                            (body, thrown) -> send(new Letter(
                                    letter.id,
                                    node,
                                    letter.from,
                                    null,
                                    body,
                                    thrown == null ? null : Refused.of(Failure.of(thrown)))),
                            sending);
        } else if (waiting != null && letter.failure != null) {
            waiting.answer.completeExceptionally(letter.failure.asFailure().rejection());
        } else if (waiting != null) {
            waiting.answer.complete(Optional.ofNullable(letter.body));
        }
    }

    /** The nodes are those on the roster at that moment of {@link System#nanoTime()}. */
    void giveUpOnAllBut(Set<Integer> nodes, long moment) {
        awaited.values().stream()
                .filter(waiting -> !nodes.contains(waiting.from) && waiting.since - moment < 0)
                .forEach(waiting -> waiting.answer.complete(Optional.empty()));
    }

    @Override
    public void close() {
        reading.shutdown();
        sending.shutdown();
    }
}

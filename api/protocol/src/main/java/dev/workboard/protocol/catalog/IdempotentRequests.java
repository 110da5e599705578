package dev.workboard.protocol.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.command.request.RunOnce;
import dev.workboard.log.EventLog;
import dev.workboard.table.SideTables;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Carries a request out once, and gives each repeat the first answer. */
@SuppressWarnings("FutureReturnValueIgnored") // each chain ends in the request's answer
final class IdempotentRequests {
    private final EventLog log;
    private final InstantSource clock;
    private final Map<String, CompletableFuture<Object>> latest = new ConcurrentHashMap<>();

    IdempotentRequests(EventLog log, InstantSource clock) {
        this.log = log;
        this.clock = clock;
    }

    /**
     * A repeat that arrives while the first call is under way waits for its end. Cancelling the answer cancels the handler's.
     *
     * @param writes whether the operation is a write, whose answer is kept even if it sent no command
     */
    CompletableFuture<Object> run(IdempotentRequest request, boolean writes, Supplier<CompletableFuture<?>> handler) {
        CompletableFuture<Object> answer = new CompletableFuture<>();
        CompletableFuture<Object> before = latest.put(request.id, answer);
        answer.whenComplete((result, failure) -> latest.remove(request.id, answer));
        Supplier<CompletableFuture<?>> cancellable = () -> {
            CompletableFuture<?> handled = answer.isCancelled() ? answer : handler.get();
            answer.whenComplete((result, failure) -> handled.cancel(false));
            return handled;
        };
        (before == null ? completedFuture(true) : before.handleAsync((result, failure) -> true))
                .thenCompose(turn -> firstAnswer(request).orElseGet(() -> carryOut(request, writes, cancellable)))
                .whenComplete((result, failure) -> {
                    if (failure == null) {
                        answer.complete(result);
                    } else {
                        answer.completeExceptionally(failure);
                    }
                });
        return answer;
    }

    private Optional<CompletableFuture<Object>> firstAnswer(IdempotentRequest request) {
        return SideTables.read(log, tables -> tables.requests().find(request.id, clock.millis()))
                .map(earlier -> completedFuture(request.replay(earlier)));
    }

    private CompletableFuture<Object> carryOut(
            IdempotentRequest request, boolean writes, Supplier<CompletableFuture<?>> handler) {
        CompletableFuture<Object> handled = handler.get().thenApply(result -> result);
        return handled.handle((result, failure) -> {
                    if (request.turnedOutRepeated()) {
                        return firstAnswer(request).orElseThrow(RunOnce.Repeated::new);
                    }
                    return failure == null && (writes || request.isRecorded()) ? request.keep(result) : handled;
                })
                .thenCompose(outcome -> outcome);
    }
}

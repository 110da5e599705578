package dev.workboard.workers.dispatch;

import dev.workboard.command.Writer;
import dev.workboard.command.card.ClaimCard;
import dev.workboard.command.dispatch.AnyReady;
import dev.workboard.command.dispatch.ClaimNext;
import dev.workboard.domain.Actor;
import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.node.wire.Failure;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.card.ReadWorkerContext;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.axonframework.eventhandling.EventHandler;
import org.jspecify.annotations.Nullable;

/**
 * Holds the agents that wait in {@code claimNext}. When a card may have become ready they try again, the
 * longest-waiting first.
 */
@SuppressWarnings("FutureReturnValueIgnored") // each chain ends in the waiter's answer
public final class WaitingRoom {
    /** Either a claimed card, or the reason for none; with {@code owner_busy}, a card that keeps the owner busy. */
    record Answer(
            @Nullable Card card,
            @Nullable String token,
            @Nullable String workerContext,
            @Nullable String reason,
            @Nullable CardId busyWith) {}

    private final class Waiter {
        final ClaimNext command;
        final Actor actor;
        final long deadline;
        final CompletableFuture<Answer> answer = new CompletableFuture<>();

        /**
         * Counts the wake-ups that no finished attempt has covered. Only the first starts an attempt, so at most one is
         * under way.
         */
        final AtomicInteger wakeUps = new AtomicInteger();

        Waiter(ClaimNext command, Actor actor, Duration timeout) {
            this.command = command;
            this.actor = actor;
            this.deadline = System.nanoTime() + timeout.toNanos();
        }

        void wake() {
            if (wakeUps.getAndIncrement() == 0) {
                attempt();
            }
        }

        private void attempt() {
            int seen = wakeUps.get();
            if (!answer.isDone()) {
                writer.send(command, actor)
                        .thenAccept(outcome -> {
                            if (outcome.claimed() != null) {
                                answerWithContext(outcome.claimed());
                            } else if (closed || System.nanoTime() - deadline >= 0) {
                                answer.complete(new Answer(
                                        null,
                                        null,
                                        null,
                                        outcome.busy() == null ? "nothing_ready" : "owner_busy",
                                        outcome.busy() == null
                                                ? null
                                                : outcome.busy().cardId()));
                            } else if (wakeUps.addAndGet(-seen) > 0) {
                                attempt();
                            }
                        })
                        .exceptionally(failure -> {
                            answer.completeExceptionally(failure);
                            return null;
                        });
            }
        }

        /**
         * Answers with the claimed card and its worker context. If the context cannot be read it is left out, since the
         * token must still reach its owner.
         */
        private void answerWithContext(ClaimCard.Claimed claimed) {
            queries.ask(new ReadWorkerContext(claimed.card()))
                    .whenComplete((context, failure) ->
                            answer.complete(new Answer(claimed.card(), claimed.token(), context, null, null)));
        }
    }

    private final Queries queries;
    private final Writer writer;
    private final Queue<Waiter> waiters = new ConcurrentLinkedQueue<>();
    private volatile boolean closed;

    public WaitingRoom(Queries queries, Writer writer) {
        this.queries = queries;
        this.writer = writer;
    }

    /**
     * Claims the next card, and waits up to {@code timeout} for one if there is none. Cancelling the returned future
     * ends the wait.
     */
    public CompletableFuture<Answer> claimNext(ClaimNext command, Actor actor, Duration timeout) {
        Waiter waiter = new Waiter(command, actor, timeout);
        if (!timeout.isZero()) {
            waiters.add(waiter);
            waiter.answer.whenComplete((answer, failure) -> waiters.remove(waiter));
            CompletableFuture.delayedExecutor(timeout.toNanos(), TimeUnit.NANOSECONDS, Runnable::run)
                    .execute(waiter::wake);
        }
        waiter.wake();
        return waiter.answer;
    }

    @EventHandler
    void on(DomainEvent event) {
        if (AutoDispatch.mayLetACardStart(event)) {
            wakeIfAnyReady();
        }
    }

    /** Wakes the waiters if any card is ready. Asking that once spares each idle agent an attempt of its own. */
    void wakeIfAnyReady() {
        if (!waiters.isEmpty()) {
            writer.send(new AnyReady(), Supervisor.ACTOR).thenAccept(any -> {
                if (any) {
                    waiters.forEach(Waiter::wake);
                }
            });
        }
    }

    /** Ends the waits of those who signed in with this key. */
    public void evict(String key) {
        waiters.stream()
                .filter(waiter -> key.equals(waiter.actor.key()))
                .forEach(waiter -> waiter.answer.completeExceptionally(
                        Failure.unauthorized(true).rejection()));
    }

    void close() {
        closed = true;
        waiters.forEach(Waiter::wake);
    }
}

package dev.workboard.workers.dispatch;

import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.dispatch.ClaimNext;
import dev.workboard.command.guard.Guards;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import dev.workboard.domain.Actor;
import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.rule.Hold;
import dev.workboard.log.EventLog;
import dev.workboard.node.wire.Failure;
import dev.workboard.query.bus.Queries;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.axonframework.eventhandling.EventHandler;
import org.jspecify.annotations.Nullable;

/** Holds the agents that wait in {@code claimNext}, and starts a {@link WorkOffer} whenever a card may have become ready. */
@SuppressWarnings("FutureReturnValueIgnored") // each chain ends in a waiter's answer
public final class ClaimWaiters {
    /**
     * What a caller asks for.
     *
     * @param send sends a try to the writer
     * @param repeatable whether the caller can ask again for an answer that it missed, so that its card is kept for it
     */
    public record Request(
            ClaimNext command,
            Actor actor,
            Duration patience,
            Function<Command<ClaimNext.Outcome>, CompletableFuture<ClaimNext.Outcome>> send,
            boolean repeatable) {}

    /** Either a claimed card, or the reason for none; with {@code owner_busy}, a card that keeps the owner busy. */
    public record Answer(
            @Nullable Card card,
            @Nullable String token,
            @Nullable String workerContext,
            @Nullable String reason,
            @Nullable CardId busyWith) {
        static Answer none(@Nullable Hold busy) {
            return new Answer(
                    null,
                    null,
                    null,
                    busy == null ? "nothing_ready" : Text.word(busy.reason()),
                    busy == null ? null : busy.cardId());
        }
    }

    private final InstantSource clock;
    private final EventLog log;
    private final Queries queries;
    private final Writer writer;
    private final Set<ClaimWaiter> waiters = Collections.synchronizedSet(new LinkedHashSet<>());
    private final TaskQueue offering;
    private final AtomicBoolean offerQueued = new AtomicBoolean();

    public ClaimWaiters(InstantSource clock, EventLog log, Queries queries, Writer writer, Scheduler scheduler) {
        offering = scheduler.queue("offers");
        this.clock = clock;
        this.log = log;
        this.queries = queries;
        this.writer = writer;
    }

    boolean anyWaiting() {
        return !waiters.isEmpty();
    }

    /** Cancelling the answer ends the wait. */
    public CompletableFuture<Answer> claimNext(Request request) {
        ClaimWaiter waiter = new ClaimWaiter(request, queries, writer);
        if (!request.patience.isZero()) {
            waiters.add(waiter);
            Future<?> deadline = offering.after(request.patience, () -> tryOnceMore(waiter));
            waiter.answer.whenComplete((answer, failure) -> {
                waiters.remove(waiter);
                deadline.cancel(false);
            });
        }
        waiter.tryToClaim();
        if (request.patience.isZero() || offering.isClosed()) {
            waiter.giveUp();
        }
        return waiter.answer;
    }

    private static void tryOnceMore(ClaimWaiter waiter) {
        waiter.tryToClaim();
        waiter.giveUp();
    }

    @EventHandler
    void on(DomainEvent event) {
        if (AutoDispatch.mayLetACardStart(event)) {
            offerWork();
        }
    }

    /** Looks on a read connection for whom cards are ready, so that waiters cost the writer nothing while none is for them. */
    void offerWork() {
        if (!waiters.isEmpty() && !offerQueued.getAndSet(true)) {
            offering.execute(() -> {
                offerQueued.set(false);
                new WorkOffer(log.readSql(sql -> new Guards(sql)
                                .ready(clock.millis(), null, null, List.of(), assignee -> 0)
                                .lanes()))
                        .makeTo(present());
            });
        }
    }

    private List<ClaimWaiter> present() {
        return List.of(waiters.toArray(new ClaimWaiter[0]));
    }

    /** Ends the waits of those who signed in with this key. */
    public void evict(String key) {
        present().stream()
                .filter(waiter -> key.equals(waiter.request.actor().key()))
                .forEach(waiter -> waiter.answer.completeExceptionally(
                        Failure.unauthorized(true).rejection()));
    }

    void close() {
        offering.close();
        present().forEach(ClaimWaiter::giveUp);
    }
}

package dev.workboard.webhooks;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Writer;
import dev.workboard.command.reaction.AdvanceProcessor;
import dev.workboard.concurrent.Backoff;
import dev.workboard.domain.Actor;
import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.PlanEvent;
import dev.workboard.domain.card.WorkEvent;
import dev.workboard.log.EventLog;
import dev.workboard.node.config.Webhook;
import dev.workboard.node.reaction.Reaction;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.axonframework.eventhandling.EventHandler;
import org.axonframework.messaging.annotation.MetaDataValue;
import org.jspecify.annotations.Nullable;

/** The event handlers of one endpoint. A handler returns only when its message has been taken, which keeps the order. */
public final class Endpoint implements AutoCloseable {
    private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(5));
    private static final Duration GLANCE = Duration.ofMillis(100);

    private static final String GONE = "gone";

    /** An endpoint's {@code state} is {@code ok}, {@code failing}, or {@code gone} once it has answered 410. */
    public record Health(
            String name,
            String state,
            @Nullable String error,
            @Nullable Long failingSince,
            @Nullable Long nextTryAt) {}

    final Webhook settings;

    private final String name;
    private final EventLog log;
    private final Writer writer;
    private final InstantSource clock;
    private final WebhookClient client;
    private final Supplier<String> pageUrl;
    private final Reaction reaction;
    private final CompletableFuture<Optional<SendFailure>> closed = new CompletableFuture<>();
    private volatile Health health;

    Endpoint(
            String name,
            Webhook settings,
            EventLog log,
            Writer writer,
            InstantSource clock,
            WebhookClient client,
            Supplier<String> pageUrl) {
        this.name = name;
        this.settings = settings;
        this.log = log;
        this.writer = writer;
        this.clock = clock;
        this.client = client;
        this.pageUrl = pageUrl;
        health = healthy();
        reaction = Reaction.durable(processorOf(name), log, writer, this);
        reaction.start();
    }

    static String processorOf(String name) {
        return "webhook:" + name;
    }

    private Health healthy() {
        return new Health(name, "ok", null, null, null);
    }

    boolean isGone() {
        return health.state().equals(GONE);
    }

    Health health() {
        return health;
    }

    @EventHandler
    void on(PlanEvent.CardCreated event, @MetaDataValue(Reaction.POSITION) Long position) {
        tell(event, position);
    }

    @EventHandler
    void on(PlanEvent.CardMoved event, @MetaDataValue(Reaction.POSITION) Long position) {
        tell(event, position);
    }

    @EventHandler
    void on(WorkEvent.QuestionAsked event, @MetaDataValue(Reaction.POSITION) Long position) {
        tell(event, position);
    }

    @EventHandler
    void on(WorkEvent.AlertRaised event, @MetaDataValue(Reaction.POSITION) Long position) {
        tell(event, position);
    }

    @EventHandler
    void on(GateEvent.ReviewAwaited event, @MetaDataValue(Reaction.POSITION) Long position) {
        tell(event, position);
    }

    /** The position is stored after each event that was sent, so that a restart repeats one event at most. */
    private void tell(DomainEvent event, long position) {
        boolean sent = false;
        for (String type : WebhookMessage.typesOf(event)) {
            sent |= settings.events().contains(type) && deliver(position, type);
        }
        if (sent) {
            writer.send(new AdvanceProcessor(processorOf(name), position), Actor.system("webhooks"))
                    .join();
        }
    }

    private boolean deliver(long position, String type) {
        for (int failures = 1; ; failures++) {
            Optional<WebhookMessage> message = log.read(
                            tables -> WebhookMessage.read(tables, position, type, pageUrl.get()))
                    .filter(found -> settings.boardId() == null
                            || found.data().boardId().value().equals(settings.boardId()));
            if (message.isEmpty()) {
                return false;
            }
            Optional<SendFailure> error = closed.isDone()
                    ? closed.join()
                    : client.send(settings, message.get())
                            .applyToEither(closed, first -> first)
                            .join();
            if (error.isEmpty()) {
                health = healthy();
                return true;
            }
            backOff(error.get(), BACKOFF.after(failures));
        }
    }

    /** Returns when the next try is due. For an endpoint that is gone it never is, and its message waits for the next one of its name. */
    private void backOff(SendFailure rejection, Duration backoff) {
        long since = requireNonNullElse(health.failingSince(), clock.millis());
        long nextTryAt = clock.millis()
                + Math.max(backoff.toMillis(), rejection.retryAfter().toMillis());
        if (rejection.gone()) {
            health = new Health(
                    name,
                    GONE,
                    rejection.reason() + " It is sent nothing more until the settings are reloaded.",
                    since,
                    null);
            closed.join();
        } else {
            health = new Health(name, "failing", rejection.reason(), since, nextTryAt);
        }
        while (!closed.isDone() && clock.millis() < nextTryAt) {
            LockSupport.parkNanos(GLANCE.toNanos());
        }
        if (closed.isDone()) {
            throw new CancellationException();
        }
    }

    /** What it has not delivered is left to the next one of its name. */
    @Override
    public void close() {
        closed.complete(Optional.of(new SendFailure("It is closed.")));
        reaction.close();
    }
}

package dev.workboard.query.bus;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.BoardAccess;
import dev.workboard.log.EventLog;
import dev.workboard.projection.Views;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import org.axonframework.messaging.responsetypes.ResponseType;
import org.axonframework.messaging.responsetypes.ResponseTypes;
import org.axonframework.queryhandling.GenericQueryMessage;
import org.axonframework.queryhandling.QueryBus;
import org.axonframework.queryhandling.QueryMessage;
import org.axonframework.queryhandling.QueryResponseMessage;
import org.axonframework.queryhandling.SimpleQueryBus;

/** Sends each query across Axon's bus under its own type, and answers it from one transaction on the views. */
final class ViewsQueryBus {
    private static final String BOARDS = "boards";
    private static final ResponseType<Answer> ANSWER = ResponseTypes.instanceOf(Answer.class);

    /** Keeps Axon from unwrapping a result that is an {@code Optional} or a collection. */
    private record Answer(Object value) {}

    private final QueryBus bus = SimpleQueryBus.builder().build();
    private final Map<Class<?>, String> subscribed = new ConcurrentHashMap<>();
    private final Views views;
    private final EventLog log;
    private final InstantSource clock;

    ViewsQueryBus(Views views, EventLog log, InstantSource clock) {
        this.views = views;
        this.log = log;
        this.clock = clock;
    }

    /** Runs the query on the calling thread, and throws what it throws. */
    @SuppressWarnings("unchecked") // the answer is the one that this very query gave
    <T> T ask(Query<T> query, BoardAccess boards) {
        String name = subscribed.computeIfAbsent(query.getClass(), this::subscribe);
        QueryResponseMessage<Answer> response = bus.query(
                        new GenericQueryMessage<>(query, name, ANSWER).withMetaData(Map.of(BOARDS, boards)))
                .join();
        if (response.isExceptional()) {
            throw response.exceptionResult() instanceof RuntimeException failure
                    ? failure
                    : new CompletionException(response.exceptionResult());
        }
        return (T) response.getPayload().value;
    }

    /** A query carries its own reading, so a type is subscribed when it is first asked and no list of handlers is kept. */
    private String subscribe(Class<?> type) {
        bus.subscribe(type.getName(), Answer.class, this::answer);
        return type.getName();
    }

    private Answer answer(QueryMessage<?, ?> message) {
        Query<?> query = (Query<?>) message.getPayload();
        BoardAccess boards = (BoardAccess) requireNonNull(message.getMetaData().get(BOARDS));
        return views.read(boards, sql -> new Answer(query.run(new Lookup(sql, log, clock.millis(), boards))));
    }
}

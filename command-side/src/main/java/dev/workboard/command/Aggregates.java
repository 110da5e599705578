package dev.workboard.command;

import dev.workboard.domain.Actor;
import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Footprint;
import dev.workboard.domain.StreamType;
import dev.workboard.domain.card.WorkEvent;
import dev.workboard.log.RecentWrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.axonframework.common.lock.NullLockFactory;
import org.axonframework.eventhandling.DomainEventMessage;
import org.axonframework.eventhandling.GenericDomainEventMessage;
import org.axonframework.eventsourcing.AggregateFactory;
import org.axonframework.eventsourcing.CachingEventSourcingRepository;
import org.axonframework.eventsourcing.EventSourcedAggregate;
import org.axonframework.eventsourcing.EventSourcingRepository;
import org.axonframework.messaging.unitofwork.UnitOfWork;
import org.axonframework.modelling.command.Aggregate;
import org.axonframework.modelling.command.LockAwareAggregate;
import org.jspecify.annotations.Nullable;

/** Loads and writes aggregates through Axon's caching repository, and takes their snapshots. */
final class Aggregates {
    private static final int EVENTS_PER_SNAPSHOT = 100;

    private final AggregateCache cache =
            new AggregateCache(stream -> WorkingSet.current().footprintOf(stream));
    private final LogEventStore store;
    private final List<String> completed = new ArrayList<>();
    private final EventSourcingRepository<StreamAggregate> repository;

    Aggregates(LogEventStore store) {
        this.store = store;
        this.repository = new Repository(EventSourcingRepository.builder(StreamAggregate.class)
                .eventStore(store)
                .aggregateFactory(new Factory())
                .cache(cache)
                .lockFactory(NullLockFactory.INSTANCE)); // there is one writer
    }

    <S> @Nullable S state(StreamType<S, ?> type, String id) {
        return type.state().cast(load(type.stream(id)).invoke(StreamAggregate::state));
    }

    <S> @Nullable S write(StreamType<S, ?> type, String id, List<? extends DomainEvent> events, Actor actor, long at) {
        Aggregate<StreamAggregate> aggregate = load(type.stream(id));
        WorkingSet working = WorkingSet.current();
        long eventBytes = Footprint.of(events);
        working.addEvents(events.size(), eventBytes);
        StreamAggregate root = aggregate.invoke(same -> same);
        Object before = root.state();
        long bytesBefore = root.footprint();
        aggregate.execute(same -> root.write(events, eventBytes, actor, at));
        S state = type.state().cast(root.state());
        working.addFold(new RecentWrites.Fold(before, state, Math.max(bytesBefore, root.footprint()), eventBytes));
        if (events.stream().anyMatch(WorkEvent.CardCompleted.class::isInstance)) {
            completed.add(type.stream(id));
        }
        long count = aggregate.version() + 1;
        if (state != null && count % EVENTS_PER_SNAPSHOT < events.size()) {
            store.storeSnapshot(new GenericDomainEventMessage<>(
                    type.name(), type.stream(id), aggregate.version(), new StreamAggregate.Snapshot(state)));
        }
        return state;
    }

    /** Makes the aggregate of a stream that has no events. */
    void begin(String stream) {
        WorkingSet.current().load(stream, name -> {
            try {
                return repository.newInstance(() -> new StreamAggregate(name));
            } catch (Exception e) {
                throw new IllegalStateException("making an empty aggregate cannot fail", e);
            }
        });
    }

    private Aggregate<StreamAggregate> load(String stream) {
        return WorkingSet.current()
                .load(stream, name -> repository.loadOrCreate(name, () -> new StreamAggregate(name)));
    }

    void forget(List<String> streams) {
        streams.forEach(cache::remove);
    }

    /** A card that has been completed is seldom written again, so it makes room for open ones. */
    void forgetCompleted() {
        forget(completed);
        completed.clear();
    }

    void forgetAll() {
        cache.removeAll();
    }

    /**
     * Finds a call's aggregates by id. Axon's own repository searches all of them for each one at commit, which would
     * make a large import quadratic.
     */
    private static final class Repository extends CachingEventSourcingRepository<StreamAggregate> {
        Repository(Builder<StreamAggregate> builder) {
            super(builder);
        }

        @Override
        protected Map<String, LockAwareAggregate<StreamAggregate, EventSourcedAggregate<StreamAggregate>>>
                managedAggregates(UnitOfWork<?> unitOfWork) {
            return unitOfWork.getOrComputeResource("managed", key -> new HashMap<>() {
                @Override
                public boolean containsValue(Object aggregate) {
                    return aggregate.equals(get(((Aggregate<?>) aggregate).identifierAsString()));
                }
            });
        }
    }

    private static final class Factory implements AggregateFactory<StreamAggregate> {
        @Override
        public StreamAggregate createAggregateRoot(String stream, DomainEventMessage<?> firstEvent) {
            return new StreamAggregate(stream);
        }

        @Override
        public Class<StreamAggregate> getAggregateType() {
            return StreamAggregate.class;
        }
    }
}

package dev.workboard.query.gate;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** Finds the commit of an earlier round of a card's change in the log. If that round was never committed, it is that of the last one before it. */
public record FindRoundsCommit(CardId id, int round) implements Query<Optional<GateEvent.ChangeCommitted>> {
    @Override
    public Optional<GateEvent.ChangeCommitted> run(Lookup views) {
        return views.logOf(id).read(log -> {
            AtomicInteger submitted = new AtomicInteger();
            AtomicReference<Optional<GateEvent.ChangeCommitted>> found = new AtomicReference<>(Optional.empty());
            log.eachButBareHeartbeats(Card.STREAM.stream(id.value()), entry -> {
                if (entry.event() instanceof GateEvent.ChangeSubmitted) {
                    submitted.incrementAndGet();
                } else if (entry.event() instanceof GateEvent.ChangeCommitted committed && submitted.get() <= round) {
                    found.set(Optional.of(committed));
                }
            });
            return requireNonNull(found.get());
        });
    }
}

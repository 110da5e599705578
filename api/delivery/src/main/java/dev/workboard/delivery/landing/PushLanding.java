package dev.workboard.delivery.landing;

import dev.workboard.domain.card.Card;
import dev.workboard.node.config.Repository;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;

/** Lands changes by pushing them, with a merge queue for each repository. */
public final class PushLanding implements Landing {
    private static final Duration SET_ASIDE_LOOKED_AT = Duration.ofSeconds(1);

    private final GateServices services;
    private final Executor executor;
    private final Map<String, MergeQueue> queues = new ConcurrentHashMap<>();

    public PushLanding(GateServices services, Executor executor) {
        this.executor = executor;
        this.services = services;
    }

    @Override
    public boolean serves(Repository settings) {
        return settings.forge() == null;
    }

    @Override
    public Optional<Duration> dueIn(String repository) {
        MergeQueue queue = queueOf(repository);
        List<Card> waiting = queue.waiting();
        return waiting.isEmpty()
                ? Optional.empty()
                : Optional.of(queue.hasWork(waiting) ? Duration.ZERO : SET_ASIDE_LOOKED_AT);
    }

    @Override
    public void turn(String repository, BooleanSupplier leads) throws IOException {
        queueOf(repository).turn(leads);
    }

    private MergeQueue queueOf(String repository) {
        return queues.computeIfAbsent(repository, name -> new MergeQueue(name, services, executor));
    }
}

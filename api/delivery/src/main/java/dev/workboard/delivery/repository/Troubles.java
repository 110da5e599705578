package dev.workboard.delivery.repository;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Remembers why each step of using a repository last failed, until that step works again. */
final class Troubles {
    enum Step {
        FETCH,
        CHECKOUT,
        FORGE
    }

    private record Key(Step step, String repository) {}

    private final Map<Key, String> reasons = new ConcurrentHashMap<>();
    private volatile Runnable changed = () -> {};

    void onChange(Runnable listener) {
        changed = listener;
    }

    /** Notes why a step has failed, or with null that it has worked. */
    void note(Step step, String repository, @Nullable String reason) {
        Key key = new Key(step, repository);
        if (!Objects.equals(reason, reason == null ? reasons.remove(key) : reasons.put(key, reason))) {
            changed.run();
        }
    }

    Optional<String> at(Step step, String repository) {
        return Optional.ofNullable(reasons.get(new Key(step, repository)));
    }
}

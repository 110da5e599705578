package dev.workboard.domain.repository;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.StreamType;
import dev.workboard.domain.Values;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A repository's latest baselines, and what holds it.
 *
 * @param baselines the oldest first
 * @param reconciled the tip up to which the branch was last reconciled with the log, if it ever had to be
 */
public record RepositoryState(
        String name,
        List<Baseline> baselines,
        @Nullable String obstacle,
        long heldSince,
        @Nullable String reconciled) {
    public static final StreamType<RepositoryState, RepositoryEvent> STREAM =
            new StreamType<>("repository", RepositoryState.class, RepositoryEvent.class, RepositoryState::fold);

    private static final int BASELINES_KEPT = 6;

    public record Baseline(long at, RepositoryEvent.BaselineRecorded result) {}

    public static RepositoryState unknown(String name) {
        return new RepositoryState(name, List.of(), null, 0, null);
    }

    private static RepositoryState fold(
            String name, @Nullable RepositoryState before, List<RepositoryEvent> write, long at) {
        RepositoryState state = requireNonNullElse(before, unknown(name));
        for (RepositoryEvent event : write) {
            if (event instanceof RepositoryEvent.BaselineRecorded recorded) {
                state = new RepositoryState(
                        name,
                        Values.latest(Values.plus(state.baselines, new Baseline(at, recorded)), BASELINES_KEPT),
                        state.obstacle,
                        state.heldSince,
                        state.reconciled);
            } else if (event instanceof RepositoryEvent.BranchReconciled found) {
                state = new RepositoryState(name, state.baselines, state.obstacle, state.heldSince, found.tip());
            } else if (event instanceof RepositoryEvent.RepositoryHeld held) {
                state = new RepositoryState(
                        name,
                        state.baselines,
                        held.reason(),
                        state.obstacle == null ? at : state.heldSince,
                        state.reconciled);
            }
        }
        return state;
    }

    /** Returns the newest of the baselines that were made with fitting settings and that pass a test. */
    public Optional<Baseline> latest(Predicate<String> settings, Predicate<Baseline> wanted) {
        return baselines.stream()
                .filter(baseline -> settings.test(baseline.result.settings()))
                .filter(wanted)
                .reduce((earlier, later) -> later);
    }
}

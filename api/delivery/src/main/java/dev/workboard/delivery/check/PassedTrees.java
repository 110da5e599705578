package dev.workboard.delivery.check;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.workboard.delivery.repository.Project;
import dev.workboard.domain.Footprint;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.node.config.Repository;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/**
 * Remembers on which trees the checks have lately passed, so that the merge queue need not check those again. It is only a saving: a
 * server that has restarted checks such a tree once more.
 */
public final class PassedTrees {
    private static final long MOST_BYTES = 32L << 20;

    private record Key(String repository, String tree) {}

    /** {@code settings} is the digest of all on which the result depends. */
    private record Pass(String settings, CheckRun run, long at) {}

    private final Checks checks;
    private final InstantSource clock;
    private final Cache<Key, Pass> passes = Caffeine.newBuilder()
            .maximumWeight(MOST_BYTES)
            .weigher((Key key, Pass pass) -> Footprint.weight(Footprint.of(pass)))
            .executor(Runnable::run)
            .build();

    public PassedTrees(Checks checks, InstantSource clock) {
        this.clock = clock;
        this.checks = checks;
    }

    /** Notes a whole run of the checks, as it may be shown. One that has failed takes the place of an earlier pass. */
    public void note(CheckRequest request, CheckRun run) throws IOException {
        Repository settings = request.project().settings();
        Key key = new Key(request.project().name(), request.repository().treeOf(request.commit()));
        if (run.passed()) {
            // The checkout's hooks have judged one change, and say nothing of the tree.
            List<CheckResult> ofTree = Values.without(
                    run.results(),
                    result -> !settings.checksOnRunners() && !settings.checks().containsKey(result.name()));
            passes.put(key, new Pass(SettingsDigest.of(request.like(run).project()), run.with(ofTree), clock.millis()));
        } else {
            passes.invalidate(key);
        }
    }

    /** Returns the run that has passed on a tree, if the checks are still defined as they were then. */
    public Optional<CheckRun> find(Project project, String tree) {
        return Optional.ofNullable(passes.getIfPresent(new Key(project.name(), tree)))
                .filter(pass -> SettingsDigest.isCurrent(pass.settings, checks, project.name(), project.settings()))
                .map(Pass::run);
    }

    /** Returns when the checks last passed on a tree. That run may have become a baseline much later. */
    Optional<Long> at(Project project, String tree) {
        return Optional.ofNullable(passes.getIfPresent(new Key(project.name(), tree)))
                .map(Pass::at);
    }

    /** Forgets all, since an output may hold text that was redacted. */
    public void clear() {
        passes.invalidateAll();
    }
}

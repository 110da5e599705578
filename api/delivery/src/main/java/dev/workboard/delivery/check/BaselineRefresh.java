package dev.workboard.delivery.check;

import dev.workboard.delivery.git.Merge;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.repository.RepositoryState;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs the baseline of a branch's tip for a person who watches, as {@code init} and {@code doctor} do. */
public final class BaselineRefresh {
    private static final String FETCH = "checkout";

    /**
     * How far the baseline of a branch's tip has come.
     *
     * @param running the step that is under way
     * @param obstacle why it could not run
     * @param hooks the names of the checkout's hooks that run as checks of each change
     */
    public record Progress(
            @Nullable String running,
            @Nullable String obstacle,
            RepositoryState.@Nullable Baseline baseline,
            List<String> hooks) {}

    private final Repositories repositories;
    private final Checks checks;
    private final Baselines baselines;

    /** Each repository's refresh, until a caller has been told how it ended. */
    private final Map<String, CompletableFuture<Progress>> refreshes = new ConcurrentHashMap<>();

    public BaselineRefresh(Repositories repositories, Checks checks, Baselines baselines) {
        this.repositories = repositories;
        this.checks = checks;
        this.baselines = baselines;
    }

    /**
     * Makes sure that the branch's present tip gets a baseline, or with {@code again} a new one. It answers when that is there, or
     * after {@code patience} with the step that is under way.
     */
    public CompletableFuture<Progress> refresh(String name, boolean again, Duration patience) {
        CompletableFuture<Progress> refresh = refreshes.compute(
                name,
                (key, last) -> last != null && !(again && last.isDone())
                        ? last
                        : CompletableFuture.supplyAsync(() -> ofTip(name, again), baselines.threads()));
        return refresh.thenApply(Optional::of)
                .completeOnTimeout(Optional.empty(), patience.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((ended, failure) -> {
                    if (failure != null || ended.isPresent()) {
                        refreshes.remove(name, refresh);
                    }
                })
                .thenApply(ended -> ended.orElseGet(
                        () -> new Progress(baselines.stepOf(name).orElse(FETCH), null, null, List.of())));
    }

    private Progress ofTip(String name, boolean again) {
        try {
            Project project = repositories.open(name);
            String tip = repositories.fetch(project);
            // This fails if Git is too old to merge without a worktree.
            Merge.apply(project.copy(), tip, tip, project.copy().commit(tip, tip, null));
            if (again) {
                checks.forgetSetups(name);
            }
            List<String> hooks = project.hooks().stream()
                    .map(hook -> hook.getFileName().toString())
                    .toList();
            return new Progress(
                    null,
                    null,
                    again ? baselines.runAgain(project, tip) : baselines.await(project, tip, other -> false),
                    hooks);
        } catch (IOException e) {
            return new Progress(null, Repositories.describe(e), null, List.of());
        }
    }
}

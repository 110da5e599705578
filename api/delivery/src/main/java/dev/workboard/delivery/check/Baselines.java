package dev.workboard.delivery.check;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.workboard.command.Writer;
import dev.workboard.command.repository.RecordBaseline;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import dev.workboard.delivery.git.Locks;
import dev.workboard.delivery.git.Merge;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.Json;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.repository.RepositoryEvent;
import dev.workboard.domain.repository.RepositoryState;
import dev.workboard.node.config.Repository;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.gate.ReadRepository;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Knows the result of the setup and the checks on the tips of each branch. The log keeps those results, and the merge queue's last run is
 * the next tip's, so one is run here only at first, and after the branch or the settings have changed in another way.
 */
public final class Baselines implements AutoCloseable {
    private static final String FETCH = "checkout";
    private static final Duration BRIEF_WAIT = Duration.ofSeconds(5);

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
    private final Queries queries;
    private final Writer writer;
    private final Map<String, Lock> locks = new ConcurrentHashMap<>();
    private final Map<String, String> steps = new ConcurrentHashMap<>();
    private final Map<List<String>, CompletableFuture<Void>> preparing = new ConcurrentHashMap<>();

    /** Each repository's refresh, until a caller has been told how it ended. */
    private final Map<String, CompletableFuture<Progress>> refreshes = new ConcurrentHashMap<>();

    private final Cache<String, Long> passedAt =
            Caffeine.newBuilder().maximumSize(1000).executor(Runnable::run).build();

    private final Set<String> settingUp = ConcurrentHashMap.newKeySet();
    private final TaskQueue threads;

    public Baselines(Repositories repositories, Checks checks, Queries queries, Writer writer, Scheduler scheduler) {
        threads = scheduler.queue("baselines", Integer.MAX_VALUE);
        this.repositories = repositories;
        this.checks = checks;
        this.queries = queries;
        this.writer = writer;
    }

    /** Returns a digest of all on which a result depends: the settings, and the runner's definition of the checks if there is one. */
    public static String digestOf(Project project) {
        return digestOf(project.settings()) + (project.definition() == null ? "" : ":" + project.definition());
    }

    /** Whether checks could still run as they did for a digest. While no runner is there, none is known to have changed its definition. */
    public boolean isCurrent(String repository, Repository settings, String digest) {
        String[] parts = digest.split(":", 2);
        if (!parts[0].equals(digestOf(settings))) {
            return false;
        }
        Set<String> offered = checks.definitions(repository);
        return parts.length == 1 || offered.isEmpty() || offered.contains(parts[1]);
    }

    private static String digestOf(Repository settings) {
        return Sha256.hex(Json.MAPPER.writeValueAsBytes(Arrays.asList(
                settings.setup(),
                new TreeMap<>(settings.checks()),
                settings.checkSeconds(),
                settings.isolates(),
                settings.copy(),
                settings.reports(),
                settings.checksOn())));
    }

    /** Returns the newest recorded baseline that passes a test, and runs none. For a project that is bound to no definition, that of any runner serves. */
    public Optional<RepositoryState.Baseline> find(Project project, Predicate<RepositoryState.Baseline> wanted) {
        return queries.ask(new ReadRepository(project.name()))
                .join()
                .latest(
                        digest -> project.definition() == null
                                ? isCurrent(project.name(), project.settings(), digest)
                                : digest.equals(digestOf(project)),
                        wanted);
    }

    /** Returns the baseline of a commit of the branch, or another that {@code serves} as well. It runs the checks if there is neither. */
    public RepositoryState.Baseline await(Project project, String commit, Predicate<RepositoryState.Baseline> serves)
            throws IOException {
        Predicate<RepositoryState.Baseline> exact =
                baseline -> baseline.result().commit().equals(commit);
        return await(project, commit, () -> find(project, exact).or(() -> find(project, serves)));
    }

    private RepositoryState.Baseline await(
            Project project, String commit, Supplier<Optional<RepositoryState.Baseline>> recorded) throws IOException {
        Optional<RepositoryState.Baseline> known = recorded.get();
        if (known.isPresent()) {
            return known.get();
        }
        Lock lock = locks.computeIfAbsent(project.name(), name -> new ReentrantLock());
        Locks.acquire(lock);
        try {
            known = recorded.get();
            return known.isPresent()
                    ? known.get()
                    : record(
                            project,
                            commit,
                            new RetryingChecks(checks)
                                    .run(CheckRequest.of(
                                                    project,
                                                    project.copy(),
                                                    CheckRequest.Purpose.BASELINE,
                                                    commit,
                                                    commit,
                                                    List.of(),
                                                    () -> !threads.isClosed())
                                            .reporting(step -> steps.put(project.name(), step))));
        } finally {
            steps.remove(project.name());
            lock.unlock();
        }
    }

    public RepositoryState.Baseline record(Project project, String commit, CheckRun run) throws IOException {
        byte[] tests = run.tests().byCheck().isEmpty() ? null : run.tests().toBytes();
        return writer.send(
                        new RecordBaseline(
                                project.name(),
                                commit,
                                digestOf(project.boundTo(run.definition())),
                                run.results(),
                                run.generated(),
                                tests),
                        Repositories.ACTOR)
                .join();
    }

    /** Returns the run of a commit's baseline, which is made anew if the recorded one is older than {@code notBefore}. */
    public CheckRun runOf(Project project, String commit, long notBefore) throws IOException {
        RepositoryEvent.BaselineRecorded result = await(
                        project,
                        commit,
                        () -> find(
                                project,
                                baseline -> baseline.result().commit().equals(commit) && ranAt(baseline) >= notBefore))
                .result();
        Optional<byte[]> tests = repositories.blob(result.tests());
        return new CheckRun(
                result.checks(),
                result.generated(),
                tests.isPresent() ? TestReports.fromBytes(tests.get()) : TestReports.NONE,
                List.of());
    }

    /** Notes when the checks passed on a tree, since that run may become a baseline much later. */
    void notePass(String tree, long at) {
        passedAt.put(tree, at);
    }

    /** The run of another commit with the same tree is older than its record. If its age is not known here, it counts as very old. */
    private long ranAt(RepositoryState.Baseline baseline) {
        return baseline.result().checks().stream()
                .filter(check -> !check.commit().equals(baseline.result().commit()))
                .map(check -> check.tree() == null ? null : passedAt.getIfPresent(check.tree()))
                .mapToLong(at -> requireNonNullElse(at, 0L))
                .min()
                .orElse(baseline.at());
    }

    /** Runs a commit's baseline in the background if the log lacks it, so that it is there when a worker has finished. */
    public void prepare(Project project, String commit) {
        List<String> key = List.of(project.name(), commit);
        CompletableFuture<Void> ended = new CompletableFuture<>();
        if (find(project, baseline -> baseline.result().commit().equals(commit)).isEmpty()
                && !threads.isClosed()
                && preparing.putIfAbsent(key, ended) == null) {
            threads.execute(() -> {
                try {
                    await(project, commit, other -> false);
                } catch (IOException | RuntimeException e) {
                    LoggerFactory.getLogger(Baselines.class)
                            .debug("The baseline is left to the first change that needs it", e);
                } finally {
                    preparing.remove(key);
                    ended.complete(null);
                }
            });
        }
    }

    /** Runs the checks' setup in the background, so that its result is there when a worker has finished. */
    public void prepareSetup(Project project, String commit) {
        if (settingUp.add(project.name())) {
            threads.execute(() -> {
                try {
                    checks.prepareSetup(project, commit, () -> !threads.isClosed());
                } catch (IOException | RuntimeException e) {
                    LoggerFactory.getLogger(Baselines.class)
                            .debug("The setup is left to the first check that needs it", e);
                } finally {
                    settingUp.remove(project.name());
                }
            });
        }
    }

    /**
     * Returns a commit's baseline for a worker's prompt, and waits a little for one that is being {@linkplain #prepare prepared}. A start is not
     * held up for slow checks, so it may return that of an earlier tip, or none.
     */
    public Optional<RepositoryState.Baseline> awaitBriefly(Project project, String commit) throws IOException {
        try {
            preparing
                    .getOrDefault(List.of(project.name(), commit), CompletableFuture.completedFuture(null))
                    .get(BRIEF_WAIT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException notYet) {
            return find(project, any -> true);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The start was cancelled.");
        }
        return find(project, baseline -> baseline.result().commit().equals(commit));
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
                        : CompletableFuture.supplyAsync(() -> ofTip(name, again), threads));
        return refresh.thenApply(Optional::of)
                .completeOnTimeout(Optional.empty(), patience.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((ended, failure) -> {
                    if (failure != null || ended.isPresent()) {
                        refreshes.remove(name, refresh);
                    }
                })
                .thenApply(ended ->
                        ended.orElseGet(() -> new Progress(steps.getOrDefault(name, FETCH), null, null, List.of())));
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
                    again ? await(project, tip, Optional::empty) : await(project, tip, other -> false),
                    hooks);
        } catch (IOException e) {
            return new Progress(null, Repositories.describe(e), null, List.of());
        }
    }

    /** Ends the checks that are running, and waits until their processes are gone. */
    @Override
    public void close() {
        threads.abort();
        threads.closeAndAwait(Duration.ofSeconds(10));
    }
}

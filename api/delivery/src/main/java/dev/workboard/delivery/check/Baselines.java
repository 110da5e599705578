package dev.workboard.delivery.check;

import dev.workboard.command.Writer;
import dev.workboard.command.repository.RecordBaseline;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import dev.workboard.delivery.git.Locks;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.repository.RepositoryEvent;
import dev.workboard.domain.repository.RepositoryState;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.gate.ReadRepository;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * Knows the result of the setup and the checks on the tips of each branch. The log keeps those results, and the merge queue's last run is
 * the next tip's, so one is run here only at first, and after the branch or the settings have changed in another way.
 */
public final class Baselines implements AutoCloseable {
    private static final Duration BRIEF_WAIT = Duration.ofSeconds(5);

    private final Repositories repositories;
    private final Checks checks;
    private final PassedTrees passed;
    private final Queries queries;
    private final Writer writer;
    private final Map<String, Lock> locks = new ConcurrentHashMap<>();
    private final Map<String, String> steps = new ConcurrentHashMap<>();
    private final Map<List<String>, CompletableFuture<Void>> preparing = new ConcurrentHashMap<>();

    private final TaskQueue threads;

    public Baselines(
            Repositories repositories,
            Checks checks,
            PassedTrees passed,
            Queries queries,
            Writer writer,
            Scheduler scheduler) {
        threads = scheduler.queue("baselines", Integer.MAX_VALUE);
        this.repositories = repositories;
        this.checks = checks;
        this.passed = passed;
        this.queries = queries;
        this.writer = writer;
    }

    /** Returns the newest recorded baseline that passes a test, and runs none. For a project that is bound to no definition, that of any runner serves. */
    public Optional<RepositoryState.Baseline> find(Project project, Predicate<RepositoryState.Baseline> wanted) {
        return queries.ask(new ReadRepository(project.name()))
                .join()
                .latest(
                        digest -> project.definition() == null
                                ? SettingsDigest.isCurrent(digest, checks, project.name(), project.settings())
                                : digest.equals(SettingsDigest.of(project)),
                        wanted);
    }

    /** Returns the baseline of a commit of the branch, or another that {@code serves} as well. It runs the checks if there is neither. */
    public RepositoryState.Baseline await(Project project, String commit, Predicate<RepositoryState.Baseline> serves)
            throws IOException {
        Predicate<RepositoryState.Baseline> exact =
                baseline -> baseline.result().commit().equals(commit);
        return await(project, commit, () -> find(project, exact).or(() -> find(project, serves)));
    }

    /** Runs a commit's baseline, although the log may have one. */
    RepositoryState.Baseline runAgain(Project project, String commit) throws IOException {
        return await(project, commit, Optional::empty);
    }

    /** Returns the step at which a repository's baseline is, if one is running. */
    Optional<String> stepOf(String repository) {
        return Optional.ofNullable(steps.get(repository));
    }

    /** Returns the threads that run baselines, which end when this is closed. */
    Executor threads() {
        return threads;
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
                                SettingsDigest.of(project.boundTo(run.definition())),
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
                                baseline -> baseline.result().commit().equals(commit)
                                        && ranAt(project, baseline) >= notBefore))
                .result();
        Optional<byte[]> tests = repositories.blob(result.tests());
        return new CheckRun(
                result.checks(),
                result.generated(),
                tests.isPresent() ? TestReports.fromBytes(tests.get()) : TestReports.NONE,
                List.of());
    }

    /** The run of another commit with the same tree is older than its record. If its age is not known here, it counts as very old. */
    private long ranAt(Project project, RepositoryState.Baseline baseline) {
        return baseline.result().checks().stream()
                .filter(check -> !check.commit().equals(baseline.result().commit()))
                .mapToLong(check -> check.tree() == null
                        ? 0
                        : passed.at(project, check.tree()).orElse(0L))
                .min()
                .orElse(baseline.at());
    }

    /** Runs a commit's baseline in the background if the log lacks it, so that it is there when a worker has finished. */
    public void prepare(Project project, String commit) {
        if (find(project, baseline -> baseline.result().commit().equals(commit)).isEmpty()) {
            inBackground(List.of(project.name(), commit), () -> await(project, commit, other -> false));
        }
    }

    /** Runs the checks' setup in the background, so that its result is there when a worker has finished. */
    public void prepareSetup(Project project, String commit) {
        inBackground(List.of(project.name()), () -> checks.prepareSetup(project, commit, () -> !threads.isClosed()));
    }

    private interface Preparation {
        void run() throws IOException;
    }

    /** Starts a preparation, unless one with the same key is under way. */
    private void inBackground(List<String> key, Preparation preparation) {
        CompletableFuture<Void> ended = new CompletableFuture<>();
        if (!threads.isClosed() && preparing.putIfAbsent(key, ended) == null) {
            threads.execute(() -> {
                try {
                    preparation.run();
                } catch (IOException | RuntimeException e) {
                    LoggerFactory.getLogger(Baselines.class)
                            .debug("A preparation is left to the first change that needs it", e);
                } finally {
                    preparing.remove(key);
                    ended.complete(null);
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

    /** Ends the checks that are running, and waits until their processes are gone. */
    @Override
    public void close() {
        threads.abort();
        threads.closeAndAwait(Duration.ofSeconds(10));
    }
}

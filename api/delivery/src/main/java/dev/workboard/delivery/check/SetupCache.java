package dev.workboard.delivery.check;

import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.session.SessionKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Spares workers and checks the repository's setup. That is run once, in a folder which holds only its inputs, so that its result can depend on
 * nothing else in the repository. Each worktree with the same inputs then gets a copy. Where that does not work, the setup runs in the worktree.
 */
public final class SetupCache {
    private static final Logger LOG = LoggerFactory.getLogger(SetupCache.class);

    /** One run of the checks, which may have to be made twice. */
    public interface Checking {
        /** Makes the worktree a clean checkout, apart from the copy of a setup's result that it has. */
        void checkOut() throws IOException;

        CheckRun run(CheckSuite suite) throws IOException;
    }

    private final Path workFolder;
    private final CheckSuite.Host host;
    private final Map<String, SetupStore> stores = new ConcurrentHashMap<>();
    private final SetupBuilder builder;

    /** The inputs of the result that each folder of checks was last given. */
    private final Map<Path, String> digests = new ConcurrentHashMap<>();

    public SetupCache(Path workFolder, CheckSuite.Host host) {
        this.workFolder = workFolder;
        this.host = host;
        builder = new SetupBuilder(workFolder, host);
    }

    private SetupStore storeOf(String repository) {
        return stores.computeIfAbsent(
                repository, name -> new SetupStore(workFolder.resolve("setups").resolve(SessionKey.part(name))));
    }

    /** Throws a repository's results away, so that its setup runs again. */
    public void forget(String repository) throws IOException {
        storeOf(repository).clear();
    }

    /**
     * Gives a worker's worktree the setup's result, and returns false if the setup must run there instead. A worktree that was given the same
     * result for an earlier run of its card stays as that run left it.
     *
     * @param whenChecksLackIt is run first if the checks need a result of their own, and have none yet
     */
    public boolean provide(
            CheckSuite.Definition definition,
            Worktree worktree,
            String base,
            BooleanSupplier wanted,
            Runnable whenChecksLackIt)
            throws IOException {
        Optional<SetupInputs> inputs = SetupInputs.of(host, definition, worktree, base);
        CheckSuite.Subject subject = new CheckSuite.Subject(base, base, "", "", false, wanted, step -> {});
        // Without a sandbox there is only one package cache, so one result serves all.
        Audience audience = definition.isolate() ? Audience.WORKERS : Audience.CHECKS;
        if (audience == Audience.WORKERS
                && inputs.isPresent()
                && !storeOf(definition.repository()).has(inputs.get().digest(), Audience.CHECKS)) {
            whenChecksLackIt.run();
        }
        try {
            if (inputs.isPresent()
                    && restore(definition, inputs.get(), audience, subject).isPresent()) {
                return true;
            }
        } catch (Checks.CannotRun leftToTheRun) {
            LOG.debug("The setup of {} cannot run: {}", definition.repository(), leftToTheRun.getMessage());
        }
        worktree.setupFiles().release();
        return false;
    }

    /**
     * Runs checks, with the setup's result if there is one. If they fail with a result that has yet to show that it suffices, or on the
     * branch itself, they run again after a setup in their own folder. So too few inputs cost time, and never a verdict.
     */
    public CheckRun check(
            CheckSuite.Definition definition, Worktree worktree, CheckSuite.Subject subject, Checking checking)
            throws IOException {
        digests.remove(worktree.folder());
        checking.checkOut();
        Optional<SetupInputs> inputs = SetupInputs.of(host, definition, worktree, subject.base());
        Optional<CheckRun> first =
                inputs.isEmpty() ? Optional.empty() : runReusing(definition, inputs.get(), subject, checking);
        if (first.isEmpty()) {
            worktree.setupFiles().remove();
            return run(definition, worktree, subject, null, checking);
        }
        String digest = inputs.orElseThrow().digest();
        SetupStore store = storeOf(definition.repository());
        boolean proven = store.markedAt(digest, SetupStore.Mark.SUFFICIENT).isPresent();
        if (first.get().passed() || (proven && !subject.commit().equals(subject.base()))) {
            return first.get();
        }
        worktree.setupFiles().remove();
        checking.checkOut();
        CheckRun inPlace = run(definition, worktree, subject, null, checking);
        int failures = inPlace.failed().size();
        if (inPlace.setupFailed() || failures >= first.get().failed().size()) {
            return first.get();
        }
        // The difference may be a flaky test's, so the result is given up only if it does worse once more.
        checking.checkOut();
        if (runReusing(definition, inputs.get(), subject, checking)
                .filter(again -> again.failed().size() > failures)
                .isPresent()) {
            giveUp(definition.repository(), digest, proven);
        }
        return inPlace;
    }

    /** Returns nothing if the worktree cannot be given a result. */
    private Optional<CheckRun> runReusing(
            CheckSuite.Definition definition, SetupInputs inputs, CheckSuite.Subject subject, Checking checking)
            throws IOException {
        Optional<SetupResult> result = restore(definition, inputs, Audience.CHECKS, subject.ofBase());
        if (result.isEmpty()) {
            return Optional.empty();
        }
        digests.put(inputs.worktree().folder(), inputs.digest());
        inputs.worktree().setupFiles().noteUsed();
        CheckRun run = run(definition, inputs.worktree(), subject, result.get(), checking);
        if (run.passed() && run.results().size() >= definition.checks().size()) {
            storeOf(definition.repository()).mark(inputs.digest(), SetupStore.Mark.SUFFICIENT);
        }
        return Optional.of(run);
    }

    /** A result that has once sufficed has gone stale, as when the machine's interpreter was replaced, and so is made anew. */
    private void giveUp(String repository, String digest, boolean hasSufficed) throws IOException {
        if (hasSufficed) {
            forget(repository);
        } else {
            storeOf(repository).mark(digest, SetupStore.Mark.INSUFFICIENT);
            LOG.warn(
                    "The checks of {} pass only if its setup sees more than its setupInputs, so the setup runs each time.",
                    repository);
        }
    }

    private CheckRun run(
            CheckSuite.Definition definition,
            Worktree worktree,
            CheckSuite.Subject subject,
            @Nullable SetupResult reused,
            Checking checking)
            throws IOException {
        try (CheckSuite suite = new CheckSuite(host, definition, worktree, subject, reused)) {
            return checking.run(suite);
        }
    }

    /** Gives a folder of checks, which holds a commit of the branch, the setup's result before any check needs it. */
    void prepare(CheckSuite.Definition definition, Worktree worktree, CheckSuite.Subject subject) throws IOException {
        Optional<SetupInputs> inputs = SetupInputs.of(host, definition, worktree, subject.base());
        if (inputs.isPresent()) {
            restore(definition, inputs.get(), Audience.CHECKS, subject);
        }
    }

    /** Undoes what the last checks in a folder did to their copy, so that the next need not wait for that. */
    void renew(String repository, Worktree worktree) throws IOException {
        String digest = digests.remove(worktree.folder());
        if (digest != null && worktree.exists()) {
            storeOf(repository).read(digest, Audience.CHECKS, (result, files) -> copy(result, files, worktree));
        }
    }

    private Optional<SetupResult> restore(
            CheckSuite.Definition definition, SetupInputs inputs, Audience audience, CheckSuite.Subject subject)
            throws IOException {
        SetupStore store = storeOf(definition.repository());
        if (store.markedAt(inputs.digest(), SetupStore.Mark.INSUFFICIENT).isPresent()) {
            return Optional.empty();
        }
        if (!store.has(inputs.digest(), audience)) {
            builder.build(store, definition, inputs, audience, subject);
        }
        return store.read(inputs.digest(), audience, (result, files) -> copy(result, files, inputs.worktree()));
    }

    private static Optional<SetupResult> copy(SetupResult result, Path files, Worktree worktree) throws IOException {
        Optional<List<String>> places = result.placesIn(worktree, files);
        if (places.isEmpty() || !worktree.setupFiles().canHold(places.get())) {
            return Optional.empty();
        }
        if (!worktree.setupFiles().areIntact(result.id(), places.get())) {
            result.copy(files, worktree, places.get());
        }
        return Optional.of(result);
    }
}

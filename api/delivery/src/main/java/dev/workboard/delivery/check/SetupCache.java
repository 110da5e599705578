package dev.workboard.delivery.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.git.Locks;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.Hosts;
import dev.workboard.domain.session.SessionKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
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

    /** A setup may have failed only because a registry was away, so it is tried again after this long. */
    private static final Duration FAILURE_REMEMBERED = Duration.ofHours(1);

    /** One run of the checks, which may have to be made twice. */
    public interface Checking {
        /** Makes the worktree a clean checkout, apart from the copy of a setup's result that it has. */
        void checkOut() throws IOException;

        CheckRun run(CheckSuite suite) throws IOException;
    }

    private final Path workFolder;
    private final CheckSuite.Host host;
    private final Map<String, SetupStore> stores = new ConcurrentHashMap<>();
    private final LoadingCache<Path, Lock> building = Locks.byKey();

    /** The inputs of the result that each folder of checks was last given. */
    private final Map<Path, String> digests = new ConcurrentHashMap<>();

    public SetupCache(Path workFolder, CheckSuite.Host host) {
        this.workFolder = workFolder;
        this.host = host;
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
     */
    public boolean provide(CheckSuite.Definition definition, Worktree worktree, String base, BooleanSupplier wanted)
            throws IOException {
        Optional<SetupInputs> inputs = SetupInputs.of(host, definition, worktree, base);
        CheckSuite.Subject subject = new CheckSuite.Subject(base, base, "", "", false, wanted, step -> {});
        // Without a sandbox there is only one package cache, so one result serves all.
        Audience audience = definition.isolate() ? Audience.WORKERS : Audience.CHECKS;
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
        Optional<SetupResult> result = inputs.isEmpty()
                ? Optional.empty()
                : restore(definition, inputs.get(), Audience.CHECKS, subject.ofBase());
        if (result.isEmpty()) {
            worktree.setupFiles().remove();
            return run(definition, worktree, subject, null, checking);
        }
        String digest = inputs.orElseThrow().digest();
        SetupStore store = storeOf(definition.repository());
        digests.put(worktree.folder(), digest);
        worktree.setupFiles().noteUsed();
        CheckRun reusing = run(definition, worktree, subject, result.get(), checking);
        boolean proven = store.markedAt(digest, SetupStore.Mark.SUFFICIENT).isPresent();
        if (reusing.passed() || (proven && !subject.commit().equals(subject.base()))) {
            store.mark(digest, SetupStore.Mark.SUFFICIENT);
            return reusing;
        }
        worktree.setupFiles().remove();
        checking.checkOut();
        CheckRun inPlace = run(definition, worktree, subject, null, checking);
        if (inPlace.setupFailed()) {
            return reusing;
        }
        if (inPlace.failed().size() >= reusing.failed().size()) {
            store.mark(digest, SetupStore.Mark.SUFFICIENT);
        } else if (proven) {
            // The result has gone stale, as when the machine's compiler or interpreter was replaced.
            store.clear();
        } else {
            store.mark(digest, SetupStore.Mark.INSUFFICIENT);
            LOG.warn(
                    "The checks of {} pass only if its setup sees more than its setupInputs, so the setup runs each time.",
                    definition.repository());
        }
        return inPlace;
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
            buildOnce(definition, inputs, audience, subject);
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

    /** Callers that need the same result together share one run of the setup. */
    private void buildOnce(
            CheckSuite.Definition definition, SetupInputs inputs, Audience audience, CheckSuite.Subject subject)
            throws IOException {
        SetupStore store = storeOf(definition.repository());
        Path folder =
                workFolder.resolve("setup-" + Text.word(audience) + "-" + SessionKey.part(definition.repository()));
        Lock lock = building.get(folder);
        Locks.acquire(lock);
        try {
            Instant lately = Instant.now().minus(FAILURE_REMEMBERED);
            if (store.has(inputs.digest(), audience)
                    || store.markedAt(inputs.digest(), SetupStore.Mark.FAILED)
                            .filter(lately::isBefore)
                            .isPresent()) {
                return;
            }
            CheckSuite.endLeftovers(folder);
            Folders.remove(folder);
            inputs.copyTo(Files.createDirectories(folder));
            CheckResult setup = runSetup(definition, folder.toRealPath(), audience, subject);
            if (setup.passed()) {
                Hosts hosts = requireNonNullElse(setup.hosts(), Hosts.NONE);
                store.put(inputs.digest(), audience, SetupResult.find(folder, inputs.paths(), hosts), folder);
            } else {
                store.mark(inputs.digest(), SetupStore.Mark.FAILED);
                LOG.warn(
                        "The setup of {} fails with only its setupInputs, so for an hour it runs in each worktree.{}",
                        definition.repository(),
                        CheckResult.details(List.of(setup), 600));
                Folders.remove(folder);
            }
        } finally {
            lock.unlock();
        }
    }

    private CheckResult runSetup(
            CheckSuite.Definition definition, Path folder, Audience audience, CheckSuite.Subject subject)
            throws IOException {
        CheckEnvironment environment =
                new CheckEnvironment(host.environment(), definition.checkout(), folder, List.of());
        try (CheckCommands commands = new CheckCommands(host, definition, subject, environment, List.of(), audience)) {
            return commands.run(
                    CheckResult.SETUP, requireNonNull(definition.setup()).words(), List.of());
        }
    }
}

package dev.workboard.delivery.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.git.Locks;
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
import java.util.concurrent.locks.Lock;
import org.slf4j.LoggerFactory;

/** Runs a repository's setup in a folder that holds only its inputs, and stores what it adds. */
final class SetupBuilder {
    /** A setup may have failed only because a registry was away, so it is tried again after this long. */
    private static final Duration FAILURE_REMEMBERED = Duration.ofHours(1);

    private final Path workFolder;
    private final CheckSuite.Host host;
    private final LoadingCache<Path, Lock> locks = Locks.byKey();

    SetupBuilder(Path workFolder, CheckSuite.Host host) {
        this.workFolder = workFolder;
        this.host = host;
    }

    /** Makes a result unless the store has it, or its setup has failed lately. Callers that need the same one together share one run. */
    void build(
            SetupStore store,
            CheckSuite.Definition definition,
            SetupInputs inputs,
            Audience audience,
            CheckSuite.Subject subject)
            throws IOException {
        Path folder =
                workFolder.resolve("setup-" + Text.word(audience) + "-" + SessionKey.part(definition.repository()));
        Lock lock = locks.get(folder);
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
            CheckResult setup = run(definition, folder.toRealPath(), audience, subject);
            if (setup.passed()) {
                Hosts hosts = requireNonNullElse(setup.hosts(), Hosts.NONE);
                store.put(inputs.digest(), audience, SetupResult.find(folder, inputs.paths(), hosts), folder);
            } else {
                store.mark(inputs.digest(), SetupStore.Mark.FAILED);
                LoggerFactory.getLogger(SetupBuilder.class)
                        .warn(
                                "The setup of {} fails with only its setupInputs, so for an hour it runs in each worktree.{}",
                                definition.repository(),
                                CheckResult.details(List.of(setup), 600));
                Folders.remove(folder);
            }
        } finally {
            lock.unlock();
        }
    }

    private CheckResult run(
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

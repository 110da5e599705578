package dev.workboard.delivery.check;

import static java.util.Objects.requireNonNull;

import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.git.Locks;
import dev.workboard.delivery.git.SourceCheckout;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.worktree.Layout;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.repository.GeneratedFiles;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.Repository;
import dev.workboard.workers.isolation.Bubblewrap;
import dev.workboard.workers.runtime.WorkerEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Runs checks on this machine, each time on a clean checkout. The folders are used again, so that only the files that differ are written. */
public final class LocalChecks implements Checks {
    private final Path root;
    private final CheckSuite.Host host;
    private final Set<Path> busy = ConcurrentHashMap.newKeySet();
    private final Map<String, ReadWriteLock> machine = new ConcurrentHashMap<>();

    private LocalChecks(Path root, CheckSuite.Host host) {
        this.root = root;
        this.host = host;
    }

    /** {@code ownToken} is this process's credential, which no check gets. */
    public static LocalChecks of(
            LiveSettings settings, DataFolder data, Bubblewrap bubblewrap, String ownToken, Executor executor) {
        Map<String, String> environment = WorkerEnvironment.inherited(settings.environment(), ownToken);
        return new LocalChecks(
                settings.now().workFolderIn(data),
                new CheckSuite.Host(CheckResult.SERVER, environment, settings::now, bubblewrap, executor));
    }

    @Override
    public CheckRun run(CheckRequest request) throws IOException {
        Repository settings = request.project().settings();
        List<Path> hooks = request.message() == null
                ? List.of()
                : request.project().hooks().stream()
                        .filter(hook -> request.includes(hook.getFileName().toString()))
                        .toList();
        if (settings.checks().isEmpty()
                && hooks.isEmpty()
                && (request.purpose() != CheckRequest.Purpose.BASELINE || settings.setup() == null)) {
            return CheckRun.NONE;
        }
        Lock share = shareOfMachine(request);
        String name = Text.word(request.purpose()) + "-" + request.project().name();
        Path folder = IntStream.iterate(0, number -> number + 1)
                .mapToObj(number -> root.resolve(
                        number == 0 && request.purpose() != CheckRequest.Purpose.CHECK ? name : name + "-" + number))
                .filter(busy::add)
                .findFirst()
                .orElseThrow();
        Worktree worktree = new Worktree(request.repository(), folder);
        try {
            return runIn(worktree, request, hooks);
        } finally {
            try {
                if (request.isConfidential()) {
                    worktree.discard();
                }
            } finally {
                busy.remove(folder);
                share.unlock();
            }
        }
    }

    @Override
    public void discardFolders(Project project) throws IOException {
        for (Path folder : Folders.list(root)) {
            if (folder.getFileName().toString().matches("(check|queue)-" + Pattern.quote(project.name()) + "(-\\d+)?")
                    && busy.add(folder)) {
                try {
                    new Worktree(project.copy(), folder).discard();
                } finally {
                    busy.remove(folder);
                }
            }
        }
    }

    /** A check that runs again has the repository's checks to itself, unless the others take too long to end. */
    private Lock shareOfMachine(CheckRequest request) throws IOException {
        ReadWriteLock lock =
                machine.computeIfAbsent(request.project().name(), name -> new ReentrantReadWriteLock(true));
        try {
            if (request.only() != null
                    && lock.writeLock().tryLock(request.only().patience().toMillis(), TimeUnit.MILLISECONDS)) {
                return lock.writeLock();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Locks.acquire(lock.readLock());
        return lock.readLock();
    }

    private CheckRun runIn(Worktree worktree, CheckRequest request, List<Path> hooks) throws IOException {
        Project project = request.project();
        Repository settings = project.settings();
        CheckSuite.endLeftovers(worktree.folder());
        request.progress().accept("checkout");
        Layout layout = project.checkOut(worktree, request.commit(), request.base(), "check");
        try (CheckSuite suite = new CheckSuite(
                host,
                new CheckSuite.Definition(
                        project.name(),
                        settings.setup(),
                        settings.checks(),
                        settings.checkSeconds(),
                        settings.isolates(),
                        settings.reports(),
                        project.checkout().map(SourceCheckout::top).orElse(null)),
                worktree,
                new CheckSuite.Subject(
                        request.commit(),
                        request.repository().treeOf(request.commit()),
                        request.repository().treeOf(request.base()),
                        request.isConfidential(),
                        request.wanted(),
                        request.progress()))) {
            CheckRun run = suite.run(request::includes);
            GeneratedFiles generated =
                    request.findsWritten() ? project.withoutCopies(worktree.written()) : GeneratedFiles.NONE;
            List<CheckResult> results = new ArrayList<>(run.results());
            for (Path hook : run.setupFailed() ? List.<Path>of() : hooks) {
                results.add(runHook(hook, worktree, layout, request, suite));
            }
            return new CheckRun(results, generated, run.tests(), run.commands());
        }
    }

    /** A hook finds the change staged on its base, as during a person's commit. Hooks run last, because some rewrite files. */
    private static CheckResult runHook(
            Path hook, Worktree worktree, Layout layout, CheckRequest request, CheckSuite suite) throws IOException {
        worktree.update(layout.at(request.base(), List.of()));
        Files.writeString(worktree.folder().resolve(".git/COMMIT_EDITMSG"), requireNonNull(request.message()));
        String name = hook.getFileName().toString();
        return suite.runCommand(
                name,
                name.equals(CheckResult.MESSAGE_HOOK)
                        ? List.of(hook.toString(), ".git/COMMIT_EDITMSG")
                        : List.of(hook.toString()),
                request.project().checkout().orElseThrow().filesOf(hook));
    }
}

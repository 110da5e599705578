package dev.workboard.delivery.check;

import static java.util.Objects.requireNonNull;

import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.git.Locks;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.worktree.FolderPool;
import dev.workboard.delivery.worktree.Layout;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.repository.GeneratedFiles;
import dev.workboard.node.config.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/** Runs checks on this machine, each time on a clean checkout. The folders are used again, so that only the files that differ are written. */
public final class LocalChecks implements Checks {
    private final Path root;
    private final SetupCache setups;
    private final Executor executor;
    private final FolderPool folders = new FolderPool();
    private final Map<String, ReadWriteLock> machine = new ConcurrentHashMap<>();

    /** For each idle folder, the renewal of its copy of the setup's result. */
    private final Map<Path, CompletableFuture<Void>> renewals = new ConcurrentHashMap<>();

    public LocalChecks(Path workFolder, SetupCache setups, Executor executor) {
        root = workFolder;
        this.setups = setups;
        this.executor = executor;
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
        try (FolderPool.Loan loan = takeFolder(request.purpose(), request.project())) {
            Worktree worktree = new Worktree(request.repository(), loan.folder());
            try {
                return runIn(worktree, request, hooks);
            } finally {
                if (request.isConfidential()) {
                    worktree.discard();
                }
                renewals.put(
                        loan.folder(), CompletableFuture.runAsync(() -> renew(request.project(), worktree), executor));
            }
        } finally {
            share.unlock();
        }
    }

    private FolderPool.Loan takeFolder(CheckRequest.Purpose purpose, Project project) {
        String name = Text.word(purpose) + "-" + project.name();
        FolderPool.Loan loan = folders.lendFirst(number ->
                root.resolve(number == 0 && purpose != CheckRequest.Purpose.CHECK ? name : name + "-" + number));
        awaitRenewal(loan.folder());
        return loan;
    }

    @Override
    public void prepareSetup(Project project, String commit, BooleanSupplier wanted) throws IOException {
        try (FolderPool.Loan loan = takeFolder(CheckRequest.Purpose.CHECK, project)) {
            Path folder = loan.folder();
            CheckSuite.endLeftovers(folder);
            Worktree worktree = new Worktree(project.copy(), folder);
            project.checkOut(worktree, commit, commit, "check");
            String tree = project.copy().treeOf(commit);
            setups.prepare(
                    CheckSuite.Definition.of(project),
                    worktree,
                    new CheckSuite.Subject(commit, commit, tree, tree, false, wanted, step -> {}));
        }
    }

    private void renew(Project project, Worktree worktree) {
        try {
            setups.renew(project.name(), worktree);
        } catch (IOException | RuntimeException e) {
            LoggerFactory.getLogger(LocalChecks.class).debug("The next check renews {}", worktree.folder(), e);
        }
    }

    private void awaitRenewal(Path folder) {
        Optional.ofNullable(renewals.remove(folder)).ifPresent(CompletableFuture::join);
    }

    @Override
    public void forgetSetups(String repository) throws IOException {
        setups.forget(repository);
    }

    @Override
    public void discardFolders(Project project) throws IOException {
        for (Path folder : Folders.list(root)) {
            if (folder.getFileName()
                    .toString()
                    .matches("(check|queue)-" + Pattern.quote(project.name()) + "(-\\d+)?")) {
                folders.removeWhenFree(folder, () -> {
                    awaitRenewal(folder);
                    new Worktree(project.copy(), folder).discard();
                });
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
        CheckSuite.endLeftovers(worktree.folder());
        Layout layout = project.layoutOf(worktree, request.commit(), request.base(), "check");
        return setups.check(
                CheckSuite.Definition.of(project),
                worktree,
                new CheckSuite.Subject(
                        request.commit(),
                        request.base(),
                        request.repository().treeOf(request.commit()),
                        request.repository().treeOf(request.base()),
                        request.isConfidential(),
                        request.wanted(),
                        request.progress()),
                new SetupCache.Checking() {
                    @Override
                    public void checkOut() throws IOException {
                        request.progress().accept("checkout");
                        project.checkOut(worktree, layout);
                    }

                    @Override
                    public CheckRun run(CheckSuite suite) throws IOException {
                        CheckRun run = suite.run(request::includes);
                        GeneratedFiles generated = request.findsWritten()
                                ? project.withoutCopies(worktree.written())
                                : GeneratedFiles.NONE;
                        List<CheckResult> results = new ArrayList<>(run.results());
                        for (Path hook : run.setupFailed() ? List.<Path>of() : hooks) {
                            results.add(runHook(hook, worktree, layout, request, suite));
                        }
                        return new CheckRun(results, generated, run.tests(), run.commands());
                    }
                });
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

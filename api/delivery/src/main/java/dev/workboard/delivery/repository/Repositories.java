package dev.workboard.delivery.repository;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Writer;
import dev.workboard.command.gate.NoteBranch;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.Locks;
import dev.workboard.delivery.git.Packs;
import dev.workboard.delivery.git.Remote;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.Actor;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.log.EventLog;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.Repository;
import dev.workboard.node.config.Settings;
import dev.workboard.query.bus.Queries;
import dev.workboard.workers.dispatch.Workspaces;
import dev.workboard.workers.isolation.Bubblewrap;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** This node's clones of the repositories in its settings, and what keeps cards from starting on each. */
public final class Repositories {
    public static final Actor ACTOR = Actor.system("gate");

    /** A clone's latest fetch. Its lock is held while one runs. */
    private static final class Fetches {
        final Lock lock = new ReentrantLock();
        long lastStartedNanos;

        @Nullable
        String lastTip;

        @Nullable
        Repository lastSettings;
    }

    private final LiveSettings settings;
    private final Bubblewrap bubblewrap;
    private final Path folder;
    private final Path workFolder;
    private final EventLog log;
    private final Writer writer;
    private final Reconciliation reconciliation;
    private final Troubles troubles = new Troubles();
    private final Map<String, Fetches> fetches = new HashMap<>();
    private final Map<String, String> lastTips = new ConcurrentHashMap<>();
    private final Map<String, Integer> prunings = new ConcurrentHashMap<>();
    private final Pushes pushes = new Pushes();
    private final ForgeTokens forgeTokens;
    private final Map<List<String>, String> firstCommits = new ConcurrentHashMap<>();

    public Repositories(
            LiveSettings settings,
            DataFolder data,
            Bubblewrap bubblewrap,
            EventLog log,
            Writer writer,
            Queries queries) {
        this.bubblewrap = bubblewrap;
        forgeTokens = new ForgeTokens(settings.environment());
        reconciliation = new Reconciliation(queries, writer);
        this.settings = settings;
        this.folder = data.path().resolve("repositories");
        this.log = log;
        this.writer = writer;
        workFolder = settings.now().workFolderIn(data);
    }

    /** Has the listener run whenever a repository fails or the settings are read again, since neither writes an event. */
    public void onChange(Runnable listener) {
        troubles.onChange(listener);
        settings.afterEachReload(listener);
    }

    public Set<String> names() {
        return settings.now().repositories().keySet();
    }

    /** Returns the folder that holds the worktrees. */
    public Path workFolder() {
        return workFolder;
    }

    /** Returns the folder that holds the clones. */
    public Path folder() {
        return folder;
    }

    public Project open(String name) throws IOException {
        Repository configured = settingsOf(name).orElseThrow(() -> new Workspaces.RepositoryAway(unknown(name), null));
        fetchesOf(name);
        return new Project(
                name,
                configured,
                Remote.open(
                        folder.resolve(name + ".git"),
                        configured.url(),
                        configured.branch(),
                        settings.environment(),
                        Optional.ofNullable(configured.forge())
                                .flatMap(forgeTokens::find)
                                .orElse(null)),
                null);
    }

    public Pushes pushes() {
        return pushes;
    }

    public ForgeTokens forgeTokens() {
        return forgeTokens;
    }

    /** Notes why a repository's forge cannot be used, or that it can again. No card starts on the repository meanwhile. */
    public void noteForge(String name, @Nullable String trouble) {
        troubles.note(Troubles.Step.FORGE, name, trouble);
    }

    private synchronized Fetches fetchesOf(String name) throws IOException {
        if (!fetches.containsKey(name)) {
            BareRepository.unlock(folder.resolve(name + ".git"));
            fetches.put(name, new Fetches());
        }
        return fetches.get(name);
    }

    private static String unknown(String name) {
        return "The settings have no repository " + name + ". Add it to workboard.yaml, and run workboard reload.";
    }

    /** Fetches a repository's branch, and returns its tip. Callers that wait together share one fetch. */
    public String fetch(Project project) throws IOException {
        long asked = System.nanoTime();
        Fetches clone = fetchesOf(project.name());
        Locks.acquire(clone.lock);
        try {
            if (clone.lastTip == null
                    || clone.lastStartedNanos - asked < 0
                    || !project.settings().isolated().equals(clone.lastSettings)) {
                clone.lastTip = null;
                clone.lastStartedNanos = System.nanoTime();
                clone.lastSettings = project.settings().isolated();
                clone.lastTip = noteFirstCommit(project, project.remote().fetch());
            }
            troubles.note(Troubles.Step.FETCH, project.name(), null);
            if (!clone.lastTip.equals(lastTips.get(project.name()))) {
                reconciliation.noteReverts(
                        project, lastTips.getOrDefault(project.name(), firstCommit(project)), clone.lastTip);
            }
            lastTips.put(project.name(), clone.lastTip);
            return clone.lastTip;
        } catch (IOException e) {
            throw unavailable(project.name(), e, Troubles.Step.FETCH);
        } finally {
            clone.lock.unlock();
        }
    }

    /** Deletes the objects of a clone that no ref keeps. Another card's change that goes with them comes back from the log when it is needed. */
    public void prune(Project project) throws IOException {
        Fetches clone = fetchesOf(project.name());
        Locks.acquire(clone.lock);
        try {
            project.copy().git.within(Duration.ofMinutes(30)).run("repack", "-a", "-d", "-q");
            project.copy().git.within(Duration.ofMinutes(30)).run("prune", "--expire=now");
        } finally {
            prunings.merge(project.name(), 1, Integer::sum);
            clone.lock.unlock();
        }
    }

    /** Counts how often a clone has been pruned. A store that has borrowed from it since before then may lack objects, or hold redacted text. */
    public int prunings(String name) {
        return prunings.getOrDefault(name, 0);
    }

    /** A process's first fetch of a branch also reconciles the log with it. No card starts or lands before that fetch has ended. */
    private String noteFirstCommit(Project project, String tip) throws IOException {
        List<String> key = List.of(project.name(), project.settings().branch());
        if (!firstCommits.containsKey(key)) {
            String first = writer.send(
                            new NoteBranch(project.name(), project.settings().branch(), tip), ACTOR)
                    .join();
            if (project.copy().has(first)) {
                project.copy().keep("first", first);
            }
            reconciliation.run(project, first, tip);
            firstCommits.put(key, first);
        }
        return tip;
    }

    private IOException unavailable(String name, IOException cause, Troubles.Step step) {
        if (cause instanceof InterruptedIOException || cause instanceof Workspaces.RepositoryAway) {
            return cause;
        }
        String trouble = "The repository " + name + " cannot be fetched. " + describe(cause);
        troubles.note(step, name, trouble);
        return new Workspaces.RepositoryAway(trouble, cause);
    }

    /** Says what went wrong. The message of a file's fault is only its path. */
    public static String describe(IOException fault) {
        return fault instanceof FileSystemException file
                ? file.getFile() + ": " + DataFolder.why(fault)
                : String.valueOf(fault.getMessage());
    }

    /**
     * Fetches the branch and checks its tip out, to learn whether a fault is the repository's. If it is, this throws
     * {@link Workspaces.RepositoryAway}, and no card starts on the repository until {@link #recover} gets through.
     */
    public void probe(String name) throws IOException {
        try {
            Project project = open(name);
            String tip = fetch(project);
            Worktree trial = new Worktree(project.copy(), workFolder.resolve("probe-" + UUID.randomUUID()));
            try {
                project.checkOut(trial, tip, tip, "probe");
                troubles.note(Troubles.Step.CHECKOUT, name, null);
            } catch (IOException e) {
                throw new IOException(describe(e).replace(trial.folder().toString(), "a worktree"), e);
            } finally {
                trial.discard();
            }
        } catch (IOException e) {
            throw unavailable(name, e, Troubles.Step.CHECKOUT);
        }
    }

    /** Tries again what failed last, or makes the first fetch. */
    public void recover(String name) throws IOException {
        if (troubles.at(Troubles.Step.CHECKOUT, name).isPresent()) {
            probe(name);
            return;
        }
        try {
            fetch(open(name));
        } catch (IOException e) {
            throw unavailable(name, e, Troubles.Step.FETCH);
        }
    }

    /** Returns the commit at which the branch was first seen. It must have been fetched. */
    public String firstCommit(Project project) {
        return requireNonNull(
                firstCommits.get(List.of(project.name(), project.settings().branch())));
    }

    /** Says why no card can start on a repository now. */
    public Optional<String> trouble(String name) {
        return troubles.at(Troubles.Step.FORGE, name)
                .filter(any -> settingsOf(name).map(Repository::forge).isPresent())
                .or(() -> gitTrouble(name));
    }

    private Optional<String> gitTrouble(String name) {
        return names().contains(name)
                ? troubles.at(Troubles.Step.FETCH, name).or(() -> troubles.at(Troubles.Step.CHECKOUT, name))
                : Optional.of(unknown(name));
    }

    /** Whether a repository has been fetched since the server started, and Git has not failed since. */
    public boolean isReady(String name) {
        Repository configured = settings.now().repositories().get(name);
        return configured != null
                && gitTrouble(name).isEmpty()
                && firstCommits.containsKey(List.of(name, configured.branch()));
    }

    /** Makes sure that the clone has a commit of the branch with its files. It returns false if that is no longer in the branch's history. */
    public boolean obtainBase(Project project, String base) throws IOException {
        if (!project.copy().has(base)) {
            fetch(project);
            if (!project.copy().has(base)) {
                return false;
            }
        }
        project.remote().fetchFilesOf(base);
        return true;
    }

    /** Makes sure that the clone has a change's commit. It returns false if its bundle was redacted or its base cannot be fetched. */
    public boolean obtain(Project project, GateEvent.ChangeCommitted change) throws IOException {
        if (change.bundle() != null && project.copy().has(change.commit())) {
            return true;
        }
        Optional<byte[]> bundle = blob(change.bundle());
        if (bundle.isEmpty() || !obtainBase(project, change.base())) {
            return false;
        }
        new Packs(project.copy()).unbundle(bundle.get());
        return true;
    }

    /** Returns bytes that the log stores, unless they were redacted. */
    public Optional<byte[]> blob(@Nullable String sha256) {
        return Optional.ofNullable(sha256).flatMap(hash -> log.read(tables -> tables.blob(hash)));
    }

    /** Returns the tip that the last fetch of a repository found. It never waits. */
    public Optional<String> lastTip(String name) {
        return Optional.ofNullable(lastTips.get(name));
    }

    /** A repository that does not say whether it is isolated is so if an agent is, since that agent's code will be on its branch. */
    public Optional<Repository> settingsOf(String name) {
        Settings now = settings.now();
        return Optional.ofNullable(now.repositories().get(name))
                .map(own ->
                        own.isolate() == null && now.allAgents().anyMatch(bubblewrap::isolates) ? own.isolated() : own);
    }
}

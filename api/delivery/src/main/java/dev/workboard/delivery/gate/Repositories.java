package dev.workboard.delivery.gate;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Writer;
import dev.workboard.command.gate.NoteBranch;
import dev.workboard.delivery.git.Clone;
import dev.workboard.delivery.git.Diff;
import dev.workboard.delivery.git.Remote;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.log.EventLog;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.Repository;
import dev.workboard.table.SideTables;
import dev.workboard.workers.dispatch.Workspaces;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** This node's clones of the repositories in its settings, and whether each could be fetched at the last try. */
public final class Repositories {
    static final Actor ACTOR = Actor.system("gate");

    private final LiveSettings settings;
    private final Path folder;
    private final EventLog log;
    private final Writer writer;
    private final Map<String, Clone> clones = new HashMap<>();
    private final Map<String, String> troubles = new ConcurrentHashMap<>();
    private final Map<List<String>, String> firstCommits = new ConcurrentHashMap<>();

    public Repositories(LiveSettings settings, DataFolder data, EventLog log, Writer writer) {
        this.settings = settings;
        this.folder = data.path().resolve("repositories");
        this.log = log;
        this.writer = writer;
    }

    Set<String> names() {
        return settings.now().repositories().keySet();
    }

    public Remote open(String name) throws IOException {
        Repository configured = settings.now().repositories().get(name);
        if (configured == null) {
            throw new Workspaces.RepositoryAway(unknown(name), null);
        }
        synchronized (clones) {
            if (!clones.containsKey(name)) {
                clones.put(name, new Clone(folder.resolve(name + ".git")));
            }
            return new Remote(clones.get(name), configured);
        }
    }

    private static String unknown(String name) {
        return "The settings have no repository " + name + ". Add it to workboard.yaml, and run workboard reload.";
    }

    /** Fetches a repository's branch, and returns its tip. */
    public String fetch(String name) throws IOException {
        try {
            Remote remote = open(name);
            String tip = remote.fetch();
            List<String> key = List.of(name, remote.settings().branch());
            if (!firstCommits.containsKey(key)) {
                String first = writer.send(
                                new NoteBranch(name, remote.settings().branch(), tip), ACTOR)
                        .join();
                if (remote.copy().has(first)) {
                    remote.copy().keep("first", first);
                }
                firstCommits.put(key, first);
            }
            troubles.remove(name);
            return tip;
        } catch (IOException e) {
            String trouble = "The repository " + name + " is not to be had. " + e.getMessage();
            troubles.put(name, trouble);
            throw new Workspaces.RepositoryAway(trouble, e);
        }
    }

    /** Returns the commit at which the branch was first seen. It must have been fetched. */
    public String firstCommit(String name) throws IOException {
        return requireNonNull(
                firstCommits.get(List.of(name, open(name).settings().branch())));
    }

    /** Whether a runner still has the card's work. That is so before a new leader has begun to watch the run, too. */
    boolean isOnRunner(CardId card) {
        return SideTables.read(log, tables -> tables.runnerRuns().anyFor(card));
    }

    public Optional<String> trouble(String name) {
        return names().contains(name) ? Optional.ofNullable(troubles.get(name)) : Optional.of(unknown(name));
    }

    /** Whether a repository has never been fetched, or could not be at the last try. */
    boolean needsFetch(String name) {
        Repository configured = settings.now().repositories().get(name);
        return configured != null
                && (troubles.containsKey(name) || !firstCommits.containsKey(List.of(name, configured.branch())));
    }

    /**
     * Makes sure that the clone has a change's commit, which another node may have made. It returns false if the commit cannot be had,
     * because its bundle was redacted or its base is no longer in the branch's history.
     */
    boolean obtain(String name, GateEvent.ChangeCommitted change) throws IOException {
        Clone clone = open(name).copy();
        if (clone.has(change.commit())) {
            return true;
        }
        fetch(name);
        Optional<byte[]> bundle =
                Optional.ofNullable(change.bundle()).flatMap(hash -> log.read(tables -> tables.blob(hash)));
        if (bundle.isEmpty() || !clone.has(change.base())) {
            return false;
        }
        clone.unbundle(bundle.get());
        return true;
    }

    /** Returns the diff of a card's latest commit. */
    public Diff diff(Card card, int limit) throws IOException {
        CardChange change = card.change();
        String name = change == null ? null : change.repository();
        if (change == null || name == null || change.snapshot() == null) {
            throw new Refusal(
                    Refusal.Reason.NO_CHANGE,
                    card.describe()
                            + " has no commit yet. Only work that was submitted on a board with a repository has one.");
        }
        GateEvent.ChangeCommitted committed = change.snapshot().committed();
        if (!obtain(name, committed)) {
            throw new Refusal(
                    Refusal.Reason.CONTENT_GONE, "The commit " + committed.commit() + " is no longer to be had.");
        }
        return Diff.of(open(name).copy(), committed.base(), committed.commit(), limit);
    }
}

package dev.workboard.delivery.change;

import dev.workboard.command.Writer;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.delivery.check.Checks;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.redaction.LeakedText;
import dev.workboard.log.Entry;
import dev.workboard.log.EntryPage;
import dev.workboard.log.Envelope;
import dev.workboard.log.EventLog;
import dev.workboard.log.EventSelection;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.cluster.Topic;
import dev.workboard.query.bus.Queries;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;

/** Takes redactions into Git. The log stores a change as a compressed bundle, in which only Git can find a text, and each node's clone has it too. */
public final class ChangeRedaction {
    /** A commit of a branch that has brought a text in. Workboard never rewrites a branch, so the text stays there. */
    public record BranchCommit(String repository, String commit) {}

    /** One round's commit, as the log stores it. */
    public record Stored(String repository, CardId card, String commit, String base) {}

    /**
     * Where Git holds a secret.
     *
     * @param changes by the SHA-256 of their bundles
     * @param unsearched the repositories that could not be searched, each with the reason
     */
    public record Found(Map<String, Stored> changes, List<BranchCommit> commits, Set<String> unsearched) {}

    private final Repositories repositories;
    private final CardWorktrees worktrees;
    private final EventLog log;
    private final Checks checks;
    private final ChangeWithdrawal withdrawal;
    private final Topic<Stored, Boolean> forget;

    public ChangeRedaction(
            Repositories repositories,
            CardWorktrees worktrees,
            Checks checks,
            EventLog log,
            Queries queries,
            Writer writer,
            Cluster cluster,
            Scheduler scheduler) {
        this.checks = checks;
        withdrawal = new ChangeWithdrawal(repositories, queries, writer, cluster, scheduler);
        this.repositories = repositories;
        this.worktrees = worktrees;
        this.log = log;
        forget = cluster.topic(
                "forget-change",
                Stored.class,
                Boolean.class,
                change -> CompletableFuture.supplyAsync(() -> forgetHere(change), scheduler));
    }

    /** Searches every stored change, and each branch since Workboard first saw it. That takes long, so it first sends back the changes that would otherwise land the secret meanwhile. */
    public Found search(LeakedText secret) {
        withdrawal.sendBackAllHolding(secret);
        Found found = new Found(new HashMap<>(), new ArrayList<>(), new TreeSet<>());
        Map<String, Project> projects = new HashMap<>();
        for (String name : repositories.names()) {
            try {
                Project project = repositories.open(name);
                String tip = repositories.fetch(project);
                projects.put(name, project);
                new CommitSearch(secret)
                        .commitsAfter(project.copy(), repositories.firstCommit(project), tip)
                        .forEach(commit -> found.commits.add(new BranchCommit(name, commit)));
            } catch (IOException e) {
                found.unsearched.add(name + ": " + Repositories.describe(e));
            }
        }
        EventSelection committed = EventSelection.each(GateEvent.ChangeCommitted.class::equals);
        long head = log.committed();
        for (long after = 0; after < head; ) {
            EntryPage page = committed.read(log, after, head);
            page.entries().forEach(entry -> search(entry, secret, projects, found));
            after = page.cut() ? page.last().position() : head;
        }
        return found;
    }

    private void search(Entry entry, LeakedText secret, Map<String, Project> projects, Found found) {
        String sha256 = ((GateEvent.ChangeCommitted) entry.event()).bundle();
        Optional<Stored> stored = storedAt(entry);
        if (sha256 == null || stored.isEmpty()) {
            return;
        }
        Stored change = stored.get();
        Project project = projects.get(change.repository);
        if (project == null) {
            if (!repositories.names().contains(change.repository)) {
                found.unsearched.add(change.repository + ": It is no longer in the settings.");
            }
            return;
        }
        try {
            if (new CommitSearch(secret).isInChange(repositories, project, (GateEvent.ChangeCommitted) entry.event())) {
                found.changes.put(sha256, change);
            }
        } catch (IOException e) {
            found.unsearched.add(change.repository + ": The change at position "
                    + entry.envelope().position() + " cannot be unpacked.");
        }
    }

    /** Returns the change that an event stores, if it stores one. */
    public Optional<Stored> storedAt(Entry entry) {
        if (!(entry.event() instanceof GateEvent.ChangeCommitted committed)) {
            return Optional.empty();
        }
        Envelope row = entry.envelope();
        return Optional.ofNullable(log.read(tables -> Optional.ofNullable(
                                tables.stateAt(Card.STREAM, row.stream(), tables.callEnd(row.position()))))
                        .map(Card::change)
                        .map(CardChange::repository)
                        .orElse(null))
                .map(repository -> new Stored(
                        repository, new CardId(Card.STREAM.idOf(row.stream())), committed.commit(), committed.base()));
    }

    /** Removes a change from the clone of every node that runs. What a branch has of it stays. If it waits at the gate, it goes back to its worker. */
    public void forget(Stored change) {
        withdrawal.sendBack(change.card, change.commit);
        forget.askAll(change).join();
    }

    private boolean forgetHere(Stored change) {
        try {
            if (repositories.names().contains(change.repository)) {
                Project project = repositories.open(change.repository);
                checks.discardFolders(project);
                worktrees.spares().discard(project.name());
                if (project.copy().has(change.commit)) {
                    worktrees.locked(change.card, () -> prune(project, change));
                }
            }
            return true;
        } catch (IOException e) {
            throw new Unavailable(
                    "A redacted change is still in the clone of " + change.repository + ": " + Repositories.describe(e),
                    e);
        }
    }

    /** The card's worktree may borrow the change's files from the clone, so it first gets its own. */
    private boolean prune(Project project, Stored change) throws IOException {
        BareRepository clone = project.copy();
        if (Files.exists(worktrees.folderOf(change.card))) {
            BareRepository store = worktrees.of(project, change.card).store();
            store.git
                    .reading(change.commit + "\n^" + change.base + "\n")
                    .run(
                            "pack-objects",
                            "--quiet",
                            "--revs",
                            Files.createDirectories(store.objects().resolve("pack"))
                                    .resolve("pack")
                                    .toString());
        }
        String ref = CardWorktrees.refOf(change.card) + "/work";
        if (clone.kept(ref).filter(change.commit::equals).isPresent()) {
            clone.forget(ref);
        }
        repositories.prune(project);
        return true;
    }
}

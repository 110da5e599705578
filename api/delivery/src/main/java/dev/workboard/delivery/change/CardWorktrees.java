package dev.workboard.delivery.change;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.workboard.command.Writer;
import dev.workboard.command.gate.RecordWorktree;
import dev.workboard.delivery.check.Baselines;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.git.GitPath;
import dev.workboard.delivery.git.Locks;
import dev.workboard.delivery.git.TreeEntry;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.delivery.worktree.Exclusions;
import dev.workboard.delivery.worktree.Layout;
import dev.workboard.delivery.worktree.SpareFolders;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.CardWorktree;
import dev.workboard.domain.card.WorktreeEvent;
import dev.workboard.domain.repository.GeneratedFiles;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.card.ReadCards;
import dev.workboard.query.gate.ReadPolicy;
import dev.workboard.query.schedule.IsScheduledCard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.Lock;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the worktrees of cards on this node, and keeps them in step with the log. The log says which folder holds a card's work and on which
 * commit. A folder counts only if its stamp agrees.
 */
public final class CardWorktrees {
    static final String PREFIX = "change-";

    interface Task<T> {
        T run() throws IOException;
    }

    private final Repositories repositories;
    private final Baselines baselines;
    private final Queries queries;
    private final Writer writer;
    private final Cluster cluster;
    private final FormerNotes formerNotes;
    private final SpareFolders spares;
    private final LoadingCache<Path, Lock> locks = Locks.byKey();

    public CardWorktrees(
            Repositories repositories, Baselines baselines, Queries queries, Writer writer, Cluster cluster) {
        this.repositories = repositories;
        this.baselines = baselines;
        this.queries = queries;
        this.writer = writer;
        this.cluster = cluster;
        formerNotes = new FormerNotes(repositories);
        spares = new SpareFolders(repositories.workFolder());
    }

    Path folderOf(CardId card) {
        return repositories.workFolder().resolve(PREFIX + SessionKey.part(card.value()));
    }

    Path reviewFolderOf(CardId card) {
        return repositories.workFolder().resolve("review-" + SessionKey.part(card.value()));
    }

    Worktree of(Project project, CardId card) {
        return new Worktree(project.copy(), folderOf(card));
    }

    public static String branchOf(CardId card) {
        return "wb-" + SessionKey.part(card.value());
    }

    /** Returns the name under which the clone keeps the commits that a card's worktree needs. */
    public static String refOf(CardId card) {
        return "cards/" + SessionKey.part(card.value());
    }

    /** Runs a task while no other works on the card's worktree. */
    <T> T locked(CardId card, Task<T> task) throws IOException {
        Lock lock = locks.get(folderOf(card));
        Locks.acquire(lock);
        try {
            return task.run();
        } finally {
            lock.unlock();
        }
    }

    /** Returns a card as it is now, or null if it was deleted. */
    @Nullable
    Card peek(CardId id) {
        return queries.ask(new ReadCards(Set.of(id))).join().get(id);
    }

    /** Does the same for a caller that holds the card's lock, and first records the folder that an earlier release left for it. */
    @Nullable
    Card read(CardId id) throws IOException {
        Card card = peek(id);
        return formerNotes.adopt(id, card, folderOf(id), cluster.node(), prepared -> record(id, null, prepared))
                ? peek(id)
                : card;
    }

    ChangeReader reader() {
        return new ChangeReader(repositories, queries);
    }

    Policy policyOf(Card card) {
        return queries.ask(new ReadPolicy(card.board())).join();
    }

    /** Whether a schedule has made the card, and makes no other until it has ended. */
    boolean isScheduled(CardId card) {
        return queries.ask(new IsScheduledCard(card)).join();
    }

    boolean record(CardId card, @Nullable SecretHash run, WorktreeEvent event) {
        return writer.send(new RecordWorktree(card, run, event), Repositories.ACTOR)
                .join();
    }

    WorktreeEvent.Placement placement(
            Project project, CardId card, String base, String commit, List<String> conflicts) {
        return new WorktreeEvent.Placement(
                project.name(),
                UUID.randomUUID().toString(),
                cluster.node(),
                folderOf(card).toString(),
                base,
                commit,
                conflicts);
    }

    /** Whether this node has, or had, the folder that the log names for a card. It runs no Git. */
    public boolean isOnThisNode(Card card) {
        try {
            return card.worktree() == null
                    ? formerNotes.exist(card.id())
                    : card.worktree().placement().node() == cluster.node()
                            || hasStamp(card.id(), card.worktree().placement());
        } catch (IOException unreadable) {
            return false;
        }
    }

    private boolean hasStamp(CardId card, WorktreeEvent.Placement placement) throws IOException {
        return WorktreeMarker.on(folderOf(card)).equals(Optional.of(WorktreeMarker.of(card, placement)));
    }

    /** Whether the card's folder is the one that the log names, with all that it needs. It finishes a filling that a crash has cut short. */
    boolean isCurrent(Project project, Card card) throws IOException {
        CardWorktree known = card.worktree();
        if (known == null
                || known.state() == CardWorktree.State.LOST
                || !known.placement().repository().equals(project.name())
                || !Files.isDirectory(Worktree.storeOf(folderOf(card.id())))) {
            return false;
        }
        WorktreeEvent.Placement placement = known.placement();
        Worktree worktree = of(project, card.id());
        CardChange.Snapshot last = card.change() == null ? null : card.change().snapshot();
        if (last != null) {
            repositories.obtain(project, last.committed());
        }
        if (!repositories.obtainBase(project, placement.base())) {
            return false;
        }
        if (hasStamp(card.id(), placement)) {
            return worktree.exists();
        }
        if (worktree.store().kept("placements/" + placement.id()).isEmpty()) {
            return false;
        }
        fill(project, card, placement, layoutOf(project, card, placement));
        return true;
    }

    /** Keeps all that {@link #fill} needs, so that it can be done again after a crash. It comes before the placement is recorded. */
    void reserve(Project project, CardId card, WorktreeEvent.Placement placement) throws IOException {
        project.copy().keep(refOf(card) + "/base", placement.base());
        of(project, card).store().keep("placements/" + placement.id(), placement.commit());
    }

    void fill(Project project, Card card, WorktreeEvent.Placement placement, Layout layout) throws IOException {
        Worktree worktree = of(project, card.id());
        if (Folders.list(worktree.folder()).isEmpty()) {
            spares.moveInto(project.name(), worktree);
        }
        worktree.update(layout);
        project.copyInto(worktree);
        WorktreeMarker.of(card.id(), placement).putOn(worktree);
    }

    /** Lays out a placement. Its conflicts stay unmerged in the worker's index, with their sides if the folder still knows those. */
    Layout layoutOf(Project project, Card card, WorktreeEvent.Placement placement) throws IOException {
        Worktree worktree = of(project, card.id());
        BareRepository store = worktree.store();
        List<String> screened = new ArrayList<>(List.of(placement.base()));
        CardChange.Snapshot last = card.change() == null ? null : card.change().snapshot();
        if (last != null && store.has(last.committed().commit())) {
            screened.add(last.committed().commit());
        }
        Layout layout = project.layouts(store)
                .ofWork(placement.commit(), placement.base(), screened, branchOf(card.id()), knownExclusions(project));
        if (placement.conflicts().isEmpty()) {
            return layout;
        }
        List<TreeEntry> sides =
                new ArrayList<>(worktree.layout().map(Layout::conflicts).orElse(List.of()));
        sides.removeIf(side -> !placement.conflicts().contains(side.path().toString()));
        Set<GitPath> known = sides.stream().map(TreeEntry::path).collect(Collectors.toSet());
        store.entries(placement.commit()).stream()
                .filter(entry ->
                        placement.conflicts().contains(entry.path().toString()) && !known.contains(entry.path()))
                .forEach(entry -> sides.add(new TreeEntry(entry.mode(), entry.object(), 2, entry.path())));
        return layout.at(layout.head(), sides);
    }

    /** Returns the exclusions by the latest baseline, if there is one. */
    Exclusions knownExclusions(Project project) {
        return new Exclusions(
                baselines
                        .find(project, any -> true)
                        .map(baseline -> baseline.result().generated())
                        .orElse(GeneratedFiles.NONE),
                project.settings().copy());
    }

    /** Commits what a {@linkplain #isCurrent current} worktree holds. It waits for a baseline that is not older than the work. */
    CapturedCommit capture(Project project, Card card, String base) throws IOException {
        CardWorktree known = requireNonNull(card.worktree());
        GeneratedFiles generated = baselines
                .await(project, known.placement().base(), baseline -> baseline.at() >= known.since())
                .result()
                .generated();
        return CapturedCommit.capture(
                of(project, card.id()),
                base,
                known.placement().conflicts(),
                new Exclusions(generated, project.settings().copy()));
    }

    SpareFolders spares() {
        return spares;
    }

    WorktreeDisposal disposal() {
        return new WorktreeDisposal(repositories, this);
    }

    /** Whether the card's change has landed since its worktree was last prepared. */
    static boolean hasLanded(Card card) {
        CardChange change = card.change();
        return change != null
                && change.landedCommit() != null
                && (card.worktree() == null || card.worktree().round() < change.round());
    }
}

package dev.workboard.delivery.gate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.delivery.git.Checkout;
import dev.workboard.delivery.git.Clone;
import dev.workboard.delivery.git.Diff;
import dev.workboard.delivery.git.Folders;
import dev.workboard.domain.Json;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.Repository;
import dev.workboard.table.RunnerRunTable.Code;
import dev.workboard.workers.dispatch.Workspaces;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the folder in which a card's change is made, from its first run until it has landed, and the copies that reviewers get. */
public final class ChangeFolders {
    private static final Logger LOG = LoggerFactory.getLogger(ChangeFolders.class);
    private static final int DIFF_IN_PROMPT = 60_000;

    /**
     * What this node knows of a card's folder.
     *
     * @param base the commit of the branch that the folder has all of
     * @param round the latest round whose work the folder has
     * @param mergedRound the latest round after whose return the tip was merged in
     * @param landed the card's landed commit, if the folder was made after the card had landed before
     * @param claim that of the latest run in it; null while the work is on a runner
     * @param parents how many parents the card had when the tip was last merged in, or -1 if that is not known
     */
    private record Note(
            CardId card,
            String repository,
            String base,
            int round,
            int mergedRound,
            @Nullable String landed,
            @Nullable SecretHash claim,
            int parents) {}

    /** A folder's content as one commit. */
    record Work(String commit, String base) {}

    private final Repositories repositories;
    private final Path root;
    private final Path notes;
    private final Map<CardId, Object> locks = new ConcurrentHashMap<>();

    public ChangeFolders(Repositories repositories, LiveSettings settings, DataFolder data) {
        this.repositories = repositories;
        root = settings.now().workFolderIn(data);
        notes = data.path().resolve("repositories").resolve("cards");
    }

    private Object lockOf(CardId card) {
        return locks.computeIfAbsent(card, id -> new Object());
    }

    private Checkout checkout(String repository, String kind, CardId card) throws IOException {
        return new Checkout(
                repositories.open(repository).copy(), root.resolve(kind + "-" + SessionKey.part(card.value())));
    }

    public Workspaces.Prepared prepare(String repository, Card card) throws IOException {
        synchronized (lockOf(card.id())) {
            Repository settings = repositories.open(repository).settings();
            List<String> setup =
                    settings.setup() == null ? List.of() : settings.setup().words();
            Checkout checkout = checkout(repository, card.atGate() ? "review" : "change", card.id());
            String briefing = card.atGate()
                    ? prepareReview(checkout, repository, card)
                    : prepareWork(checkout, repository, card) + Briefings.ofChecks(settings);
            return new Workspaces.Prepared(
                    checkout.folder(),
                    null,
                    false,
                    new WorkerRuntime.Source(repository, checkout.source().objects(), setup, settings.isolate()),
                    briefing);
        }
    }

    private String prepareReview(Checkout checkout, String repository, Card card) throws IOException {
        Diff diff = repositories.diff(card, DIFF_IN_PROMPT);
        checkout.reset(diff.commit(), "review", false);
        return Briefings.ofReview(repository, requireNonNull(card.change()), diff);
    }

    private String prepareWork(Checkout checkout, String repository, Card card) throws IOException {
        String tip = repositories.fetch(repository);
        CardChange change = card.change();
        int round = change == null ? 0 : change.round();
        String landed = change == null ? null : change.landedCommit();
        CardChange.Snapshot last =
                change == null || change.state() == CardChange.State.LANDED || !repository.equals(change.repository())
                        ? null
                        : change.snapshot();
        Note known = read(card.id()).orElse(null);
        boolean current = known != null
                && known.repository.equals(repository)
                && checkout.exists()
                && (last == null || last.round() <= known.round)
                && (landed == null || landed.equals(known.landed));
        boolean returned = change != null && change.state() == CardChange.State.RETURNED;

        String base = tip;
        if (known != null
                && current
                && (!returned || known.mergedRound >= round)
                && known.parents == card.parents().size()) {
            base = known.base;
        } else if (known != null && current) {
            putOnTip(checkout, card, commit(checkout, card, known.base), tip);
        } else if (last != null && repositories.obtain(repository, last.committed())) {
            putOnTip(
                    checkout,
                    card,
                    new Work(last.committed().commit(), last.committed().base()),
                    tip);
        } else {
            checkout.reset(tip, branchOf(card.id()), false);
        }
        checkout.source().keep(nameOf(card.id()) + "/base", base);
        write(new Note(
                card.id(),
                repository,
                base,
                round,
                round,
                landed,
                requireNonNull(card.claim()).token(),
                card.parents().size()));
        return Briefings.ofWorktree(repository);
    }

    /** If the branch was rewritten, only the tip's content is merged in, and none of its new history. */
    private static void putOnTip(Checkout checkout, Card card, Work work, String tip) throws IOException {
        Clone clone = checkout.source();
        clone.keep(nameOf(card.id()) + "/work", work.commit);
        checkout.reset(work.commit, branchOf(card.id()), true);
        if (!tip.equals(work.base)) {
            checkout.merge(
                    clone.isAncestor(work.base, tip)
                            ? tip
                            : clone.commit(tip, work.base, "workboard", "The branch's rewritten tip\n"));
        }
    }

    private static Work commit(Checkout checkout, Card card, String base) throws IOException {
        String author = card.change() == null
                ? card.owner()
                : card.change().submission().author();
        return new Work(checkout.source().commit(checkout.snapshot(), base, author, CommitMessage.of(card)), base);
    }

    /** Commits a folder that has just been prepared, for a run that takes place on a runner. */
    Code lend(String repository, Card card) throws IOException {
        if (card.atGate()) {
            GateEvent.ChangeCommitted reviewed =
                    requireNonNull(requireNonNull(card.change()).committed());
            return new Code(
                    repository,
                    reviewed.commit(),
                    reviewed.base(),
                    card.change().round(),
                    null);
        }
        synchronized (lockOf(card.id())) {
            Note note = read(card.id()).orElseThrow();
            Checkout checkout = checkout(repository, "change", card.id());
            String commit = commit(checkout, card, note.base).commit;
            checkout.source().keep(nameOf(card.id()) + "/work", commit);
            write(new Note(
                    card.id(), repository, note.base, note.round, note.mergedRound, note.landed, null, note.parents));
            return new Code(
                    repository,
                    checkout.source().changedFiles(note.base, commit, List.of()).isEmpty() ? note.base : commit,
                    note.base,
                    note.round,
                    note.landed);
        }
    }

    /** Makes the card's folder hold what a runner has handed in, as if the run had taken place here. */
    void takeBack(RunClaim run, Code code, String commit) throws IOException {
        CardId card = run.cardId();
        synchronized (lockOf(card)) {
            Checkout checkout = checkout(code.repository(), "change", card);
            checkout.source().keep(nameOf(card) + "/base", code.base());
            checkout.source().keep(nameOf(card) + "/work", commit);
            checkout.reset(commit, branchOf(card), false);
            write(new Note(
                    card, code.repository(), code.base(), code.round(), code.round(), code.landed(), run.token(), -1));
        }
    }

    /** Whether the card's latest run was in this node's folder. */
    boolean hasLatestRun(Card card) {
        return read(card.id())
                .filter(note -> note.claim != null && note.claim.equals(card.launchToken()))
                .isPresent();
    }

    /** Commits the submitted work. With no folder that is up to date, it is the last round's again, or nothing at all. */
    Work commit(String repository, Card card) throws IOException {
        synchronized (lockOf(card.id())) {
            CardChange change = requireNonNull(card.change());
            Checkout checkout = checkout(repository, "change", card.id());
            CardChange.Snapshot last = change.snapshot();
            Note known = read(card.id())
                    .filter(note -> note.repository.equals(repository) && (last == null || last.round() <= note.round))
                    .orElse(null);
            Work work;
            if (known != null && checkout.exists()) {
                work = commit(checkout, card, known.base);
                write(new Note(
                        card.id(),
                        repository,
                        known.base,
                        change.round(),
                        known.mergedRound,
                        known.landed,
                        known.claim,
                        known.parents));
            } else if (last != null && repositories.obtain(repository, last.committed())) {
                work = new Work(last.committed().commit(), last.committed().base());
            } else {
                String tip = repositories.fetch(repository);
                work = new Work(
                        checkout.source().commit(tip, tip, change.submission().author(), CommitMessage.of(card)), tip);
            }
            checkout.source().keep(nameOf(card.id()) + "/work", work.commit);
            return work;
        }
    }

    static String nameOf(CardId card) {
        return "cards/" + SessionKey.part(card.value()).replace('.', '_');
    }

    public static String branchOf(CardId card) {
        return "wb-" + SessionKey.part(card.value()).replace('.', '_');
    }

    public void removeReviewCopy(CardId card) {
        Path copy = root.resolve("review-" + SessionKey.part(card.value()));
        try {
            if (Files.exists(copy)) {
                Folders.remove(copy);
                for (String repository : repositories.names()) {
                    checkout(repository, "review", card).remove();
                }
            }
        } catch (IOException e) {
            LOG.warn("The folder {} was not removed: {}", copy, e.getMessage());
        }
    }

    List<CardId> cards() {
        return Arrays.stream(requireNonNullElse(
                        notes.toFile().listFiles((folder, name) -> name.endsWith(".json")), new File[0]))
                .flatMap(file -> read(file.toPath()).stream())
                .map(Note::card)
                .toList();
    }

    /** Removes a card's folder and branch, unless a run has been prepared in it since the card landed. */
    void remove(CardId card, @Nullable String landedCommit) throws IOException {
        synchronized (lockOf(card)) {
            Note note = read(card)
                    .filter(known -> landedCommit == null || !landedCommit.equals(known.landed))
                    .orElse(null);
            if (note != null) {
                Checkout checkout = checkout(note.repository, "change", card);
                checkout.remove();
                checkout.source().forget(nameOf(card) + "/base");
                checkout.source().forget(nameOf(card) + "/work");
                Files.delete(noteOf(card));
            }
        }
        locks.remove(card);
    }

    private Path noteOf(CardId card) {
        return notes.resolve(SessionKey.part(card.value()) + ".json");
    }

    private Optional<Note> read(CardId card) {
        return read(noteOf(card));
    }

    private static Optional<Note> read(Path file) {
        return Files.exists(file) ? Optional.of(Json.MAPPER.readValue(file, Note.class)) : Optional.empty();
    }

    private void write(Note note) throws IOException {
        Path partial = Files.write(
                Files.createDirectories(notes).resolve(noteOf(note.card).getFileName() + ".part"),
                Json.MAPPER.writeValueAsBytes(note));
        Files.move(partial, noteOf(note.card), StandardCopyOption.ATOMIC_MOVE);
    }
}

package dev.workboard.delivery.gate;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.HoldChanges;
import dev.workboard.command.gate.PrepareLanding;
import dev.workboard.command.gate.RecordChecks;
import dev.workboard.command.gate.RecordLandings;
import dev.workboard.command.gate.ReturnChange;
import dev.workboard.delivery.git.Clone;
import dev.workboard.delivery.git.Remote;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardChange.State;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.node.config.Repository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lands the changes that wait for one repository. It puts them on the branch's tip as one commit each, checks the last of those, and
 * moves the branch there. If the checks fail it tries the first half, and so finds the first bad change by bisection.
 *
 * <p>Nothing that it remembers is needed for safety. A commit is in the log before it is pushed, and each turn begins by asking the
 * branch for those commits, so a crash at any point lands a change exactly once.
 */
final class MergeQueue {
    static final int LARGEST_BATCH = 64;
    static final String COMMIT_GONE =
            "The change's commit is no longer to be had, because it was redacted or the branch's history was rewritten. Do the work again.";

    /** Commits on a tip, in order, and their checks once those have passed. */
    private record Batch(String tip, Repository settings, Map<ChangeRound, String> commits, List<CheckResult> checks) {
        String head() {
            return commits.values().stream().reduce(tip, (earlier, later) -> later);
        }
    }

    private final String repository;
    private final Repositories repositories;
    private final CheckRunner checks;
    private final Writer writer;
    private final Path folder;

    /** How many changes at the queue's head are known to hold a bad one; 0 if none is. */
    private int suspects;
    /** A batch that has passed and could not be pushed yet, so that waiting for a remote does not run the checks again. */
    private @Nullable Batch passed;

    MergeQueue(String repository, Repositories repositories, CheckRunner checks, Writer writer, Path folder) {
        this.repository = repository;
        this.repositories = repositories;
        this.checks = checks;
        this.writer = writer;
        this.folder = folder;
    }

    /** Takes one turn with the cards at the queue's head. */
    void turn(List<Card> waiting, BooleanSupplier leads) throws IOException {
        Remote remote = repositories.open(repository);
        String tip = repositories.fetch(repository);
        if (recordLanded(remote.copy(), waiting, tip)) {
            return;
        }
        List<ChangeRound> rounds = waiting.stream().map(ChangeRound::of).toList();
        if (passed == null
                || !passed.tip.equals(tip)
                || !passed.settings.equals(remote.settings())
                || !rounds.containsAll(passed.commits.keySet())) {
            passed = null;
            passed = check(remote, build(remote, next(waiting), tip), isOverridden(waiting.get(0)), leads);
        }
        if (passed != null && leads.getAsBoolean()) {
            land(remote, passed);
        }
    }

    private boolean recordLanded(Clone clone, List<Card> waiting, String tip) throws IOException {
        Map<CardId, String> landed = new LinkedHashMap<>();
        for (Card card : waiting) {
            for (GateEvent.LandingPrepared prepared :
                    requireNonNull(card.change()).landings()) {
                if (clone.has(prepared.commit()) && clone.isAncestor(prepared.commit(), tip)) {
                    landed.put(card.id(), prepared.commit());
                }
            }
        }
        return !landed.isEmpty() && !send(new RecordLandings(landed)).isEmpty();
    }

    /** An overridden change lands alone, since it is not checked. */
    private List<Card> next(List<Card> waiting) {
        return isOverridden(waiting.get(0))
                ? waiting.subList(0, 1)
                : waiting.stream()
                        .takeWhile(card -> !isOverridden(card))
                        .limit(suspects == 0 ? LARGEST_BATCH : Math.max(1, suspects / 2))
                        .toList();
    }

    private static boolean isOverridden(Card card) {
        return requireNonNull(card.change()).override() != null;
    }

    /** A change that conflicts behind others waits for them, since they may not land. Only one that conflicts with the tip is returned. */
    private Batch build(Remote remote, List<Card> cards, String tip) throws IOException {
        Map<ChangeRound, String> commits = new LinkedHashMap<>();
        String head = tip;
        for (Card card : cards) {
            CardChange change = requireNonNull(card.change());
            GateEvent.ChangeCommitted committed = requireNonNull(change.committed());
            if (!repositories.obtain(repository, committed)) {
                send(new ReturnChange(
                        ChangeRound.of(card), State.LANDING, CardChange.ReturnCause.UNUSABLE, COMMIT_GONE));
                continue;
            }
            Clone.Merge merge = remote.copy().apply(committed.commit(), committed.base(), head);
            if (merge.conflicts().isEmpty()) {
                head = remote.copy()
                        .commit(merge.tree(), head, change.submission().author(), CommitMessage.of(card));
                commits.put(ChangeRound.of(card), head);
            } else if (commits.isEmpty()) {
                send(new ReturnChange(
                        ChangeRound.of(card),
                        State.LANDING,
                        CardChange.ReturnCause.CONFLICT,
                        "The change conflicts with the branch's tip in " + String.join(", ", merge.conflicts()) + "."));
            }
        }
        return new Batch(tip, remote.settings(), commits, List.of());
    }

    /** Returns the batch with its checks, if they pass. */
    private @Nullable Batch check(Remote remote, Batch batch, boolean overridden, BooleanSupplier leads)
            throws IOException {
        List<ChangeRound> rounds = List.copyOf(batch.commits.keySet());
        if (rounds.isEmpty()) {
            return null;
        }
        List<CheckResult> results = overridden ? List.of() : checks.run(remote, folder, batch.head(), leads);
        if (results.stream().allMatch(CheckResult::passed)) {
            return new Batch(batch.tip, batch.settings, batch.commits, results);
        }
        suspects = rounds.size() == 1 ? 0 : rounds.size();
        if (rounds.size() == 1) {
            send(new RecordChecks(rounds.get(0), State.LANDING, results));
        } else {
            send(new HoldChanges(rounds, State.LANDING, null));
        }
        return null;
    }

    private void land(Remote remote, Batch batch) throws IOException {
        // Git would let a push undo a rewind of the branch that happened while the checks ran.
        if (!repositories.fetch(repository).equals(batch.tip)
                || !send(new PrepareLanding(batch.commits, batch.checks))) {
            passed = null;
            return;
        }
        IOException refusal = null;
        try {
            remote.push(batch.head());
        } catch (IOException e) {
            refusal = e;
        }
        // A push may have worked although it failed, and the other way round. Only the branch knows.
        String tip = repositories.fetch(repository);
        if (remote.copy().isAncestor(batch.head(), tip)) {
            Map<CardId, String> landed = new LinkedHashMap<>();
            batch.commits.forEach((round, commit) -> landed.put(round.cardId(), commit));
            send(new RecordLandings(landed));
            suspects = Math.max(0, suspects - landed.size());
            passed = null;
        } else if (tip.equals(batch.tip)) {
            throw refusal != null
                    ? refusal
                    : new IOException("The remote took the push, but its branch "
                            + remote.settings().branch() + " does not have the commit.");
        }
    }

    private <R> R send(Command<R> command) {
        return writer.send(command, Repositories.ACTOR).join();
    }
}

package dev.workboard.delivery.landing;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.HoldChanges;
import dev.workboard.command.gate.RecordChecks;
import dev.workboard.command.gate.RecordLandings;
import dev.workboard.command.gate.ReturnChange;
import dev.workboard.command.gate.Verdict;
import dev.workboard.delivery.change.Committer;
import dev.workboard.delivery.check.Baselines;
import dev.workboard.delivery.check.CheckRequest;
import dev.workboard.delivery.check.CheckRun;
import dev.workboard.delivery.check.Checks;
import dev.workboard.delivery.check.RetryingChecks;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.Merge;
import dev.workboard.delivery.git.ScratchRepository;
import dev.workboard.delivery.repository.AcceptanceFiles;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.delivery.verdict.FailureJudge;
import dev.workboard.delivery.verdict.HiddenTestFilter;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange.State;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.HoldCause;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.gate.ListChanges;
import dev.workboard.workers.dispatch.Workspaces;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Lands the changes that wait for one repository. It puts those that its {@link QueueState} chooses on the branch's tip as one commit each,
 * checks the last of those, and pushes them.
 */
public final class MergeQueue {
    /** What the queues of all repositories work with. */
    public record Services(
            Repositories repositories,
            Checks checks,
            Baselines baselines,

            ConflictTurns turns,
            Queries queries,
            Writer writer,
            InstantSource clock) {}

    private final String repository;
    private final Services with;
    private final BranchPush push;
    private volatile QueueState state = QueueState.FRESH;

    /** The batches that have passed and could not land yet, so that waiting for a remote does not run the checks again. */
    private final Map<List<ChangeRound>, Batch> passed = new HashMap<>();

    MergeQueue(String repository, Services with) {
        push = new BranchPush(with.repositories, with.writer);
        this.repository = repository;
        this.with = with;
    }

    List<Card> waiting() {
        return with.queries
                .ask(new ListChanges(
                        State.LANDING,
                        repository,
                        QueueState.LARGEST_BATCH + state.setAside().size()))
                .join();
    }

    private static List<QueueState.Waiting> entriesOf(List<Card> cards) {
        return cards.stream()
                .map(card -> new QueueState.Waiting(ChangeRound.of(card), isOverridden(card)))
                .toList();
    }

    private static boolean isOverridden(Card card) {
        return requireNonNull(card.change()).override() != null;
    }

    /** Whether a turn would find anything to try. */
    boolean hasWork(List<Card> waiting) {
        return !state.next(entriesOf(waiting), with.clock.millis()).isEmpty();
    }

    /** Takes one turn. It throws for a fault that holds the whole queue. Only one turn may run at a time. */
    void turn(BooleanSupplier leads) throws IOException {
        List<Card> waiting = waiting();
        Project project = with.repositories.open(repository).forChangesOf(waiting);
        String tip = with.repositories.fetch(project);
        Map<CardId, String> landed = push.readBack(project, waiting, tip);
        if (!landed.isEmpty() && !send(new RecordLandings(landed)).isEmpty()) {
            return;
        }
        state = state.within(entriesOf(waiting));
        List<ChangeRound> chosen = state.next(entriesOf(waiting), with.clock.millis());
        Set<ChangeRound> rounds = waiting.stream().map(ChangeRound::of).collect(Collectors.toSet());
        forget(batch -> !batch.tip().equals(tip)
                || !batch.settings().equals(project.settings())
                || !rounds.containsAll(batch.rounds()));
        try {
            Batch batch = passed.containsKey(chosen)
                    ? passed.get(chosen)
                    : check(
                            project,
                            waiting.stream()
                                    .filter(card -> chosen.contains(ChangeRound.of(card)))
                                    .toList(),
                            tip,
                            leads);
            if (batch != null) {
                passed.put(chosen, batch);
                if (leads.getAsBoolean()) {
                    land(project, batch);
                    forget(batch::equals);
                }
            }
        } catch (Workspaces.RepositoryAway | InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            state = state.afterFault(chosen, with.clock.millis());
            send(new HoldChanges(
                    chosen,
                    State.LANDING,
                    Repositories.describe(e),
                    e instanceof Checks.CannotRun ? HoldCause.REPOSITORY : null));
        }
    }

    private void forget(Predicate<Batch> outdated) throws IOException {
        for (Batch batch : passed.values().stream().filter(outdated).toList()) {
            passed.values().remove(batch);
            batch.store().close();
        }
    }

    /** Builds a batch, and returns it if its checks pass. */
    private @Nullable Batch check(Project project, List<Card> cards, String tip, BooleanSupplier leads)
            throws IOException {
        ScratchRepository store = ScratchRepository.beside(project.copy());
        Batch batch = null;
        try {
            Batch built = new Batch(
                    tip, project.settings(), store, build(project, store.repository(), cards, tip), CheckRun.NONE);
            List<Card> taken = cards.stream()
                    .filter(card -> built.commits().containsKey(ChangeRound.of(card)))
                    .toList();
            batch = taken.isEmpty()
                    ? null
                    : isOverridden(taken.get(0)) ? built : runChecks(project, built, taken, leads);
            return batch;
        } finally {
            if (batch == null) {
                store.close();
            }
        }
    }

    /** Several changes that fail together are split, which tries them again. One that fails alone gets its second try here, and then a verdict. */
    private @Nullable Batch runChecks(Project project, Batch batch, List<Card> cards, BooleanSupplier leads)
            throws IOException {
        CheckRequest first = CheckRequest.of(
                project,
                batch.store().repository(),
                CheckRequest.Purpose.QUEUE,
                batch.head(),
                batch.tip(),
                cards,
                leads);
        CheckRun run = cards.size() == 1 ? new RetryingChecks(with.checks).run(first) : with.checks.run(first);
        CheckRequest request = first.like(run);
        HiddenTestFilter hiddenTests = HiddenTestFilter.of(request, with.repositories, with.baselines);
        if (run.passed()) {
            Batch checked = batch.checked(run.with(hiddenTests.results(run.results())));
            // The run is the next tip's baseline, and whoever sees that tip must find it. With hidden tests, that waits
            // for the landing.
            if (!run.results().isEmpty() && !request.isConfidential()) {
                with.baselines.record(project, batch.head(), run);
            }
            return checked;
        }
        state = state.afterFailure(batch.rounds());
        if (cards.size() == 1) {
            Verdict verdict = new FailureJudge(with.checks, with.baselines, with.clock).judge(request, run);
            send(new RecordChecks(
                    batch.rounds().get(0),
                    State.LANDING,
                    hiddenTests.results(run.results()),
                    hiddenTests.verdict(verdict)));
        } else {
            send(new HoldChanges(batch.rounds(), State.LANDING, null, null));
        }
        return null;
    }

    /** A change that conflicts with those ahead of it, or repeats them, waits, since they may not land. Only one that conflicts with the tip is returned. */
    private Map<ChangeRound, String> build(Project project, BareRepository store, List<Card> cards, String tip)
            throws IOException {
        Committer committer = Committer.of(project);
        Map<ChangeRound, String> commits = new LinkedHashMap<>();
        String head = tip;
        String headTree = store.treeOf(tip);
        for (Card card : cards) {
            GateEvent.ChangeCommitted committed =
                    requireNonNull(requireNonNull(card.change()).committed());
            if (!with.repositories.obtain(project, committed)) {
                send(ReturnChange.forMissingCommit(ChangeRound.of(card), State.LANDING));
                continue;
            }
            Merge merge = Merge.apply(store, committed.commit(), committed.base(), head);
            if (!merge.clean()) {
                if (commits.isEmpty()) {
                    with.turns.record(card, State.LANDING, merge);
                }
                continue;
            }
            String tree = AcceptanceFiles.of(card, with.repositories).layOver(store, merge.tree(), tip);
            if (!hasLandedOtherwise(card, tree, headTree) || mayLandEmpty(card)) {
                head = committer.commit(store, card, tree, head);
                headTree = tree;
                commits.put(ChangeRound.of(card), head);
            } else if (commits.isEmpty()) {
                send(new RecordChecks(
                        ChangeRound.of(card),
                        State.LANDING,
                        List.of(),
                        new Verdict.Held("The same change has landed meanwhile, so this one is checked again.", null)));
            }
        }
        return commits;
    }

    /** Whether a change that did change something adds nothing to the branch any more, as when two cards have asked for the same. */
    public static boolean hasLandedOtherwise(Card card, String mergedTree, String branchTree) {
        return mergedTree.equals(branchTree)
                && !requireNonNull(requireNonNull(card.change()).committed()).changesNothing();
    }

    private static boolean mayLandEmpty(Card card) {
        return isOverridden(card)
                || requireNonNull(card.change()).flags().stream()
                        .anyMatch(flag -> flag.kind() == Flag.Kind.ALREADY_LANDED);
    }

    private void land(Project project, Batch batch) throws IOException {
        if (push.land(project, batch)) {
            if (!batch.checks().results().isEmpty()
                    && with.baselines
                            .find(
                                    project.boundTo(batch.checks().definition()),
                                    baseline -> baseline.result().commit().equals(batch.head()))
                            .isEmpty()) {
                with.baselines.record(project, batch.head(), batch.checks());
            }
            Map<CardId, String> landed = new LinkedHashMap<>();
            batch.commits().forEach((round, commit) -> landed.put(round.cardId(), commit));
            send(new RecordLandings(landed));
            state = state.afterLanding(batch.rounds());
        }
    }

    private <R> R send(Command<R> command) {
        return with.writer.send(command, Repositories.ACTOR).join();
    }
}

package dev.workboard.delivery.landing;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.RecordLandings;
import dev.workboard.delivery.repository.Project;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange.State;
import dev.workboard.domain.card.CardId;
import dev.workboard.query.gate.ListChanges;
import dev.workboard.workers.dispatch.Workspaces;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Lands the changes that wait for one repository. It puts them on the branch's tip as a {@link Train}, checks some of that train's commits side
 * by side, and moves the branch to the last one that has passed. After a failure it narrows down the change that is to blame, and takes it out.
 */
public final class MergeQueue {
    /** While checks run, the queue looks this often for changes that have come or gone. */
    private static final Duration GLANCE = Duration.ofMillis(250);

    private final String repository;
    private final GateServices with;
    private final BranchPush push;
    private final Semaphore ended = new Semaphore(0);
    private final TrainChecks checks;
    private final SecondTries secondTries;
    private volatile QueueState state = QueueState.FRESH;
    private @Nullable Train train;

    /** The train of each change that has passed and could not land, so that every try brings the same commit. */
    private final Map<ChangeRound, Train> parked = new HashMap<>();

    MergeQueue(String repository, GateServices with, Executor executor) {
        this.repository = repository;
        this.with = with;
        push = new BranchPush(with);
        checks = new TrainChecks(with, executor, ended::release);
        secondTries = new SecondTries(with, executor, ended::release);
    }

    List<Card> waiting() {
        return with.queries()
                .ask(new ListChanges(
                        State.LANDING,
                        repository,
                        2 * QueueState.LONGEST_TRAIN + state.setAside().size()))
                .join();
    }

    private static List<QueueState.Waiting> entriesOf(List<Card> cards) {
        return cards.stream()
                .map(card -> new QueueState.Waiting(
                        ChangeRound.of(card), requireNonNull(card.change()).override() != null))
                .toList();
    }

    /** Whether a turn would find anything to try. */
    boolean hasWork(List<Card> waiting) {
        return !state.next(entriesOf(waiting), List.of(), with.clock().millis()).isEmpty();
    }

    /** Whether a change that did change something adds nothing to the branch any more, as when two cards have asked for the same. */
    public static boolean hasLandedOtherwise(Card card, String mergedTree, String branchTree) {
        return mergedTree.equals(branchTree)
                && !requireNonNull(requireNonNull(card.change()).committed()).changesNothing();
    }

    /** Works until no check is left to wait for. It throws for a fault that holds the whole queue. Only one turn may run at a time. */
    void turn(BooleanSupplier leads) throws IOException {
        try (secondTries) {
            while (leads.getAsBoolean()) {
                ended.drainPermits();
                Map<ChangeRound, Trial> judged = secondTries.takeEnded();
                List<Card> waiting = waiting();
                if (waiting.isEmpty()) {
                    unpark(any -> true);
                    return;
                }
                step(waiting, judged, leads);
                if (checks.isEmpty() && secondTries.isEmpty()) {
                    return;
                }
                awaitNews(entriesOf(waiting), leads);
            }
        } finally {
            leaveTrain();
        }
    }

    private void awaitNews(List<QueueState.Waiting> seen, BooleanSupplier leads) throws InterruptedIOException {
        try {
            while (leads.getAsBoolean()
                    && entriesOf(waiting()).equals(seen)
                    && (train == null || !train.predatesRedaction())
                    && !ended.tryAcquire(GLANCE.toMillis(), TimeUnit.MILLISECONDS)) {
                secondTries.startDue(false);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The merge queue was stopped.");
        }
    }

    private void step(List<Card> waiting, Map<ChangeRound, Trial> judged, BooleanSupplier leads) throws IOException {
        Project project = with.repositories().open(repository);
        String tip = with.repositories().fetch(project);
        Map<CardId, String> landed = push.readBack(project, waiting, tip);
        if (!landed.isEmpty() && !with.send(new RecordLandings(landed)).isEmpty()) {
            return;
        }
        dropOutdated(project, tip, waiting);
        for (Map.Entry<ChangeRound, Trial> second : judged.entrySet()) {
            try {
                second.getValue().run();
            } catch (IOException e) {
                setAside(second.getKey(), e);
            }
        }
        List<Card> rest = new ArrayList<>(waiting);
        if (train != null && leads.getAsBoolean()) {
            List<ChangeRound> gone = landPassed(project, train);
            rest.removeIf(card -> gone.contains(ChangeRound.of(card)));
            tip = train == null ? with.repositories().fetch(project) : train.tip();
        }
        if (train != null && checks.shortestFailed(train) == 1) {
            takeOutFirst(project, train);
        }
        rest.removeIf(card -> secondTries.has(ChangeRound.of(card)));
        Train next = extend(project, tip, rest);
        int free = with.checks().places(repository, project.settings())
                - with.checks().running(repository);
        checks.start(
                project, next, Math.max(1, free - (project.settings().checksOnRunners() ? secondTries.running() : 0)));
        secondTries.startDue(checks.isEmpty());
    }

    /** Gives up all that stands on another tip or other settings, or holds a change that has left the queue. */
    private void dropOutdated(Project project, String tip, List<Card> waiting) throws IOException {
        List<QueueState.Waiting> entries = entriesOf(waiting);
        Set<ChangeRound> rounds =
                entries.stream().map(QueueState.Waiting::round).collect(Collectors.toSet());
        state = state.within(entries);
        secondTries.retain(rounds);
        unpark(old -> !old.standsOn(project, tip) || !rounds.containsAll(old.rounds()));
        if (train != null && train.standsOn(project, tip)) {
            train.shorten(
                    (int) entriesOf(TrainChecks.cardsOf(train, train.cars().size())).stream()
                            .takeWhile(entries::contains)
                            .count());
            checks.retain(train);
        } else {
            leaveTrain();
        }
    }

    private void unpark(Predicate<Train> outdated) throws IOException {
        for (Train old : parked.values().stream().filter(outdated).toList()) {
            parked.values().remove(old);
            old.close();
        }
    }

    private void leaveTrain() throws IOException {
        checks.retain(null);
        Train old = train;
        train = null;
        if (old != null && !parked.containsValue(old)) {
            old.close();
        }
    }

    /** Lands the longest part of the train that has passed, and returns its changes. A part that the branch refuses is split as if it had failed. */
    private List<ChangeRound> landPassed(Project project, Train current) throws IOException {
        int length = checks.longestPassed(current);
        if (length == 0) {
            return List.of();
        }
        Batch batch = current.batch(length, checks.at(current, length).run());
        List<Card> cards = TrainChecks.cardsOf(current, length);
        try {
            if (!push.land(project.forChangesOf(cards), batch, cards)) {
                leaveTrain();
                return batch.rounds();
            }
        } catch (Workspaces.RepositoryAway | InterruptedIOException e) {
            throw e;
        } catch (IOException refusal) {
            checks.put(current, length, Trial.faulty(refusal));
            ended.release();
            return List.of();
        }
        state = state.afterLanding(batch.rounds());
        current.advance(length);
        checks.retain(current);
        return batch.rounds();
    }

    /** The first change has failed by itself, or could not be checked or landed. Those behind it are put on the tip anew. */
    private void takeOutFirst(Project project, Train current) throws IOException {
        ChangeRound round = current.rounds().get(0);
        try {
            secondTries.add(project, current, checks.at(current, 1).run());
            state = state.without(round);
        } catch (IOException e) {
            setAside(round, e);
            current.shorten(1);
            parked.put(round, current);
        }
        leaveTrain();
    }

    private void setAside(ChangeRound round, IOException fault) throws IOException {
        if (fault instanceof Workspaces.RepositoryAway || fault instanceof InterruptedIOException) {
            throw fault;
        }
        state = state.afterFault(round, with.clock().millis());
        with.hold(List.of(round), State.LANDING, fault);
    }

    /** Adds the changes whose turn it is to the train, and returns that. None is added while a failure is being narrowed down. */
    private Train extend(Project project, String tip, List<Card> waiting) throws IOException {
        List<ChangeRound> taken = train == null ? List.of() : train.rounds();
        List<ChangeRound> chosen =
                state.next(entriesOf(waiting), taken, with.clock().millis());
        if (taken.isEmpty()) {
            leaveTrain();
            train = chosen.size() == 1 ? parked.remove(chosen.get(0)) : null;
        }
        Train current = train == null ? new Train(with, project, tip) : train;
        train = current;
        for (Card card : checks.shortestFailed(current) > 0 ? List.<Card>of() : waiting) {
            ChangeRound round = ChangeRound.of(card);
            try {
                if (chosen.contains(round) && !current.rounds().contains(round)) {
                    current.add(card);
                }
            } catch (IOException e) {
                setAside(round, e);
            }
        }
        return current;
    }
}

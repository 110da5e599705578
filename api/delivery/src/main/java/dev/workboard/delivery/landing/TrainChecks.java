package dev.workboard.delivery.landing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.HoldChanges;
import dev.workboard.delivery.check.CheckRequest;
import dev.workboard.delivery.check.CheckRun;
import dev.workboard.delivery.git.ScratchRepository;
import dev.workboard.delivery.repository.Project;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The checks of a train's commits: those that are running, and those that have ended and have not been acted on. */
final class TrainChecks {
    private final GateServices with;
    private final Executor executor;
    private final Runnable whenEnded;

    /** By the commit that each checks. */
    private final Map<String, Trial> trials = new HashMap<>();

    TrainChecks(GateServices with, Executor executor, Runnable whenEnded) {
        this.with = with;
        this.executor = executor;
        this.whenEnded = whenEnded;
    }

    boolean isEmpty() {
        return trials.isEmpty();
    }

    private NavigableSet<Integer> lengths(Train train, Predicate<Trial> wanted) {
        return trials.entrySet().stream()
                .filter(trial -> wanted.test(trial.getValue()))
                .map(trial -> train.lengthAt(trial.getKey()))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Returns the length of the longest part of the train that has passed, or 0. */
    int longestPassed(Train train) {
        return requireNonNullElse(lengths(train, Trial::hasPassed).pollLast(), 0);
    }

    /** Returns the length of the shortest part that has failed or could not be checked, or 0. */
    int shortestFailed(Train train) {
        return requireNonNullElse(
                lengths(train, trial -> !trial.isRunning() && !trial.hasPassed())
                        .pollFirst(),
                0);
    }

    Trial at(Train train, int length) {
        return requireNonNull(trials.get(train.cars().get(length - 1).commit()));
    }

    void put(Train train, int length, Trial trial) {
        trials.put(train.cars().get(length - 1).commit(), trial);
    }

    /** Ends and forgets the checks of commits that are no longer in the train, or of all if there is none. */
    void retain(@Nullable Train train) {
        drop(trial -> train == null || train.lengthAt(trial.getKey()) == 0);
    }

    private void drop(Predicate<Map.Entry<String, Trial>> unwanted) {
        List<Trial> dropped = trials.entrySet().stream()
                .filter(unwanted)
                .map(Map.Entry::getValue)
                .toList();
        trials.values().removeAll(dropped);
        Trial.cancel(dropped);
    }

    /** Starts the checks that are worth a place now. A commit that needs none is passed at once. */
    void start(Project project, Train train, int places) throws IOException {
        int failed = shortestFailed(train);
        drop(trial -> failed > 0 && trial.getValue().isRunning() && train.lengthAt(trial.getKey()) > failed);
        List<Train.Car> cars = train.cars();
        for (int length = failed > 0 ? failed - 1 : cars.size(); length > 0; length--) {
            Train.Car last = cars.get(length - 1);
            Optional<CheckRun> known = requireNonNull(last.card().change()).override() != null
                    ? Optional.of(CheckRun.NONE)
                    : with.passed().find(project.forChangesOf(cardsOf(train, length)), last.tree());
            if (known.isPresent() && !trials.containsKey(last.commit())) {
                put(train, length, Trial.passed(known.get()));
                whenEnded.run();
                return;
            }
        }
        // A check that has just ended may decide more, so it is acted on first.
        Set<Integer> running = lengths(train, Trial::isRunning);
        if (longestPassed(train) == 0 && shortestFailed(train) == failed) {
            for (int length : Lookahead.next(cars.size(), failed, running, places)) {
                put(train, length, check(project, train, length));
            }
        }
    }

    static List<Card> cardsOf(Train train, int length) {
        return train.cars().stream().limit(length).map(Train.Car::card).toList();
    }

    private Trial check(Project project, Train train, int length) throws IOException {
        List<Card> cards = cardsOf(train, length);
        String commit = train.cars().get(length - 1).commit();
        String tip = train.tip();
        ScratchRepository store = train.export(length);
        return Trial.start(
                store,
                wanted -> {
                    CheckRequest request = CheckRequest.of(
                            project.forChangesOf(cards),
                            store.repository(),
                            CheckRequest.Purpose.QUEUE,
                            commit,
                            tip,
                            cards,
                            wanted);
                    CheckRun run = with.checks().run(request);
                    if (run.passed()) {
                        return with.noteOutcome(request, run).run(run);
                    }
                    with.passed().note(request, run);
                    liftObstacles(cards);
                    return run;
                },
                executor,
                whenEnded);
    }

    /** Whatever held some changes is over, since they could be checked. */
    private void liftObstacles(List<Card> cards) {
        if (cards.stream().anyMatch(card -> requireNonNull(card.change()).obstacle() != null)) {
            with.send(new HoldChanges(
                    cards.stream().map(ChangeRound::of).toList(), CardChange.State.LANDING, null, null));
        }
    }
}

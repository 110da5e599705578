package dev.workboard.delivery.landing;

import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.RecordChecks;
import dev.workboard.command.gate.Verdict;
import dev.workboard.delivery.check.CheckRequest;
import dev.workboard.delivery.check.CheckRun;
import dev.workboard.delivery.check.RetryingChecks;
import dev.workboard.delivery.git.ScratchRepository;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.verdict.HiddenTestFilter;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange.State;
import dev.workboard.domain.card.CheckResult;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;

/**
 * The changes that have failed alone on the tip. Each gets a second try on the same tree, and then a verdict. On the server a second try needs
 * the machine to itself, so it first lets the changes behind it go ahead for a while.
 */
final class SecondTries implements AutoCloseable {
    /** A second try lets the queue go ahead for this many times as long as the first took. */
    private static final int PATIENCE = 5;

    private record Due(
            Project project, Train.Car car, String tip, ScratchRepository store, CheckRun failure, long at) {}

    private final GateServices with;
    private final Executor executor;
    private final Runnable whenEnded;
    private final Map<ChangeRound, Due> waiting = new LinkedHashMap<>();
    private final Map<ChangeRound, Trial> running = new HashMap<>();

    SecondTries(GateServices with, Executor executor, Runnable whenEnded) {
        this.with = with;
        this.executor = executor;
        this.whenEnded = whenEnded;
    }

    /** Takes the first change of a train. */
    void add(Project project, Train train, CheckRun failure) throws IOException {
        Train.Car car = train.cars().get(0);
        long took =
                failure.results().stream().mapToLong(CheckResult::durationMs).sum();
        long at = with.clock().millis() + (project.settings().checksOnRunners() ? 0 : PATIENCE * took);
        waiting.put(car.round(), new Due(project, car, train.tip(), train.export(1), failure, at));
    }

    boolean has(ChangeRound round) {
        return waiting.containsKey(round) || running.containsKey(round);
    }

    boolean isEmpty() {
        return waiting.isEmpty() && running.isEmpty();
    }

    int running() {
        return running.size();
    }

    /** Starts those that have waited long enough, or all if the queue is {@code idle}. */
    void startDue(boolean idle) {
        for (Due due : List.copyOf(waiting.values())) {
            boolean hasPlace = running.isEmpty() || due.project.settings().checksOnRunners();
            if (hasPlace && (idle || due.at <= with.clock().millis())) {
                waiting.remove(due.car.round());
                running.put(due.car.round(), Trial.start(due.store, wanted -> judge(due, wanted), executor, whenEnded));
            }
        }
    }

    /** A change that passes now stays in the queue, and is not checked again unless the branch has moved. */
    private CheckRun judge(Due due, BooleanSupplier wanted) throws IOException {
        List<Card> cards = List.of(due.car.card());
        CheckRequest first = CheckRequest.of(
                due.project.forChangesOf(cards),
                due.store.repository(),
                CheckRequest.Purpose.QUEUE,
                due.car.commit(),
                due.tip,
                cards,
                wanted);
        CheckRun run = new RetryingChecks(with.checks()).after(due.failure, first);
        CheckRequest request = first.like(run);
        HiddenTestFilter hiddenTests = with.noteOutcome(request, run);
        CheckRun shown = hiddenTests.run(run);
        if (!run.passed()) {
            Verdict verdict = with.failureJudge().judge(request, run);
            with.send(new RecordChecks(due.car.round(), State.LANDING, shown.results(), hiddenTests.verdict(verdict)));
        }
        return shown;
    }

    /** Returns those that have ended, and forgets them. */
    Map<ChangeRound, Trial> takeEnded() {
        Map<ChangeRound, Trial> ended = new HashMap<>(running);
        ended.values().removeIf(Trial::isRunning);
        running.keySet().removeAll(ended.keySet());
        return ended;
    }

    /** Gives up the changes that have left the queue. */
    void retain(Set<ChangeRound> rounds) throws IOException {
        for (Due due : List.copyOf(waiting.values())) {
            if (!rounds.contains(due.car.round())) {
                waiting.remove(due.car.round());
                due.store.close();
            }
        }
        Map<ChangeRound, Trial> left = new HashMap<>(running);
        left.keySet().removeAll(rounds);
        running.keySet().removeAll(left.keySet());
        Trial.cancel(left.values());
    }

    @Override
    public void close() throws IOException {
        retain(Set.of());
    }
}

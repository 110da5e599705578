package dev.workboard.workers.fleet;

import dev.workboard.domain.BoardAccess;
import dev.workboard.domain.card.RunnerId;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * Gives checks to runners. A runner has as many slots for checks as for workers, and the two are counted apart, since a worker's start may
 * wait for a check.
 */
public final class RemoteChecks {
    static final Duration GLANCE = Duration.ofMillis(200);

    /** A runner that can check a repository, and the digest of its definition of the checks. */
    public record Checker(RunnerId id, BoardAccess boards, String definition) {}

    /** A job that waits for a slot, and the runners that might take it when it last looked. */
    private static final class Waiting {
        final RemoteCheck.Job job;
        List<Runner> runners = List.of();

        Waiting(RemoteCheck.Job job) {
            this.job = job;
        }
    }

    private final Runners runners;
    private final InstantSource clock;

    /** The urgent jobs come first, and otherwise the oldest. */
    private final List<Waiting> line = new ArrayList<>();

    public RemoteChecks(Runners runners, InstantSource clock) {
        this.runners = runners;
        this.clock = clock;
    }

    /** Whether this process is the one that runners call. */
    public boolean areServed() {
        return runners.areServed();
    }

    /** Returns the runners that check a repository, busy or not. */
    public List<Checker> checkers(String repository) {
        return runners.checking(repository)
                .flatMap(runner -> runner.asChecker(repository).stream())
                .toList();
    }

    public int slots(String repository) {
        return runners.checking(repository)
                .mapToInt(runner -> runner.latest().slots())
                .sum();
    }

    /**
     * Waits for a slot on a runner that fits, and gives it the job. It returns nothing as soon as no runner fits, and throws a
     * {@link CancellationException} once the job is not wanted. The caller must {@link #release} the check.
     */
    public Optional<RemoteCheck> place(RemoteCheck.Job job, Predicate<Checker> fits, BooleanSupplier wanted) {
        String repository = job.order().repository();
        Waiting own = new Waiting(job);
        synchronized (line) {
            line.add(
                    job.urgent()
                            ? (int) line.stream()
                                    .filter(other -> other.job.urgent())
                                    .count()
                            : line.size(),
                    own);
        }
        try {
            while (wanted.getAsBoolean()) {
                List<Runner> fitting = runners.checking(repository)
                        .filter(runner ->
                                runner.asChecker(repository).filter(fits).isPresent())
                        .toList();
                synchronized (line) {
                    own.runners = fitting;
                    Optional<RemoteCheck> placed = takeSlot(own);
                    if (placed.isPresent() || fitting.isEmpty()) {
                        return placed;
                    }
                    line.wait(GLANCE.toMillis());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            synchronized (line) {
                line.remove(own);
                line.notifyAll();
            }
        }
        throw new CancellationException();
    }

    /** Takes the runner with the most free slots, of those that no job further up the line could use. */
    private Optional<RemoteCheck> takeSlot(Waiting own) {
        List<Waiting> ahead = line.subList(0, line.indexOf(own));
        return own.runners.stream()
                .filter(runner -> runner.freeCheckSlots() > 0
                        && ahead.stream().noneMatch(other -> other.runners.contains(runner)))
                .max(Comparator.comparingInt(Runner::freeCheckSlots))
                .flatMap(runner -> runner.asChecker(own.job.order().repository())
                        .map(checker -> {
                            RemoteCheck check = new RemoteCheck(own.job, runner, checker.definition, clock.millis());
                            runner.add(check);
                            return check;
                        }));
    }

    /** Ends a check, whether or not it has been answered. */
    public void release(RemoteCheck check) {
        check.close();
        synchronized (line) {
            line.notifyAll();
        }
    }
}

package dev.workboard.workers.fleet;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.card.RunnerId;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of a repository's checks on a runner, as the server knows it. It is not stored, since a new leader asks for the checks again. */
public final class RemoteCheck {
    /** Packs the commit for a runner that has some others. */
    public interface Packer {
        CodeExchange.Packed pack(List<String> known, Path file) throws IOException;
    }

    /**
     * What is to be checked.
     *
     * @param folder holds the pack and the answer. Whoever asks for the check removes it.
     * @param urgent whether it gets a slot before the checks that are not, because others wait for its result
     * @param patience if it is given, the check waits this long for the runner's other checks to end, and no more start there until it is over
     */
    public record Job(
            Sync.CheckOrder order,
            Packer packer,
            Path folder,
            boolean urgent,
            @Nullable Duration patience) {}

    /** Is thrown when the runner will give no answer. */
    public static final class Lost extends IOException {
        Lost(String why) {
            super(why);
        }
    }

    final Job job;
    final long placedAt;
    private final Runner runner;
    private final String definition;
    private final CompletableFuture<Path> answer = new CompletableFuture<>();
    private volatile boolean started;
    private volatile String step = "checkout";

    RemoteCheck(Job job, Runner runner, String definition, long placedAt) {
        this.job = job;
        this.runner = runner;
        this.definition = definition;
        this.placedAt = placedAt;
    }

    public RunnerId runner() {
        return runner.id();
    }

    /** Returns the digest of the definition that the runner has offered. */
    public String definition() {
        return definition;
    }

    /** Waits for the file with the runner's answer. It throws a {@link CancellationException} once that is not wanted. */
    public Path await(BooleanSupplier wanted, Consumer<String> progress) throws Lost {
        progress.accept(step);
        while (wanted.getAsBoolean()) {
            try {
                return answer.get(RemoteChecks.GLANCE.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException notYet) {
                progress.accept(step);
            } catch (ExecutionException e) {
                throw new Lost(String.valueOf(requireNonNull(e.getCause()).getMessage()));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                break;
            }
        }
        throw new CancellationException();
    }

    boolean wantsRunnerAlone() {
        return job.patience != null;
    }

    /** Returns the order until the runner is seen to have it. It is held back for as long as the check waits to be alone. */
    Optional<Sync.CheckOrder> unstarted(boolean alone, long now) {
        return Optional.of(job.order)
                .filter(order -> !started
                        && !isOver()
                        && (alone || job.patience == null || now - placedAt >= job.patience.toMillis()));
    }

    void update(Sync.CheckState state) {
        started = true;
        step = state.step();
    }

    void noteStart() {
        started = true;
    }

    /** The runner has said that it does not have this check. If it is draining, it would not begin it either. */
    void missing(boolean draining) {
        if (started || draining) {
            lost("The runner " + runner.name + " no longer has the check.");
        }
    }

    void lost(String why) {
        answer.completeExceptionally(new Lost(why));
    }

    void answered(Path file) {
        answer.complete(file);
    }

    boolean isOver() {
        return answer.isDone();
    }

    /** Frees the slot, and has the runner end what still runs. Once it returns, no transfer touches the job's folder. */
    void close() {
        lost("The check is no longer wanted.");
        synchronized (this) {
            runner.remove(this);
        }
    }
}

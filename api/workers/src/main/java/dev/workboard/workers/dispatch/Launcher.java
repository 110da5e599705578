package dev.workboard.workers.dispatch;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Writer;
import dev.workboard.command.card.ClaimCard;
import dev.workboard.command.dispatch.ClaimToStart;
import dev.workboard.command.dispatch.EndRun;
import dev.workboard.command.dispatch.FindRepository;
import dev.workboard.command.dispatch.Interruption;
import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.command.dispatch.SettleRun;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.RunEvent;
import dev.workboard.domain.session.Session;
import dev.workboard.node.wire.Failure;
import dev.workboard.workers.runtime.RunnerPool;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Launches claimed cards away from the dispatch thread, and records why if one cannot start. Each repository has a lane
 * of its own, so that a slow one holds only its own cards.
 */
public final class Launcher {
    private static final int AT_ONCE = 4;

    public record Started(
            CardId cardId,
            String title,
            String sessionKey,
            String runId,
            @Nullable Card card) {
        Started withoutCard() {
            return new Started(cardId, title, sessionKey, runId, null);
        }
    }

    private final Writer writer;
    private final RunnerPool slots;
    private final LaunchPhases phases;
    private final Supervisor supervisor;
    private final LaneExecutor lanes;
    private final int node;

    Launcher(
            Writer writer,
            RunnerPool slots,
            LaunchPhases phases,
            Supervisor supervisor,
            int node,
            Scheduler scheduler) {
        this.node = node;
        lanes = new LaneExecutor(scheduler);
        this.writer = writer;

        this.slots = slots;
        this.phases = phases;
        this.supervisor = supervisor;
    }

    /**
     * Begins a launch. Call it on the dispatch thread straight after the claim, so that no search for orphans and no
     * other claim comes in between. The answer fails with a {@link Refusal} if the worker did not start.
     */
    CompletableFuture<Started> launch(ClaimCard.Claimed claimed, LaunchOptions options) {
        Card card = claimed.card();
        boolean hasEngine = options.admission().agent(card.owner()).engine() != null || slots.serves(card.owner());
        SupervisedRun watched = supervisor.register(
                RunClaim.of(card), SettleRun.Worker.of(card, hasEngine), () -> relaunch(card.id(), options));
        slots.reserve(card);
        // The launch's turn comes when its lane has room. A cancelled one needs no room, since it only has to fail.
        CompletableFuture<@Nullable String> turn = new CompletableFuture<>();
        CompletableFuture<Started> answer = turn.thenApply(repository -> start(claimed, repository, options, watched))
                .exceptionallyCompose(failure -> refuse(watched, failure));
        try {
            String repository = writer.send(new FindRepository(card.board()), options.actor())
                    .join()
                    .orElse(null);
            lanes.execute(laneOf(card, repository), () -> turn.complete(repository));
            watched.launch.whenCancelled(() -> turn.cancel(false));
        } catch (CompletionException e) {
            turn.completeExceptionally(e);
        }
        return answer;
    }

    /** A card that something holds by now stays ready, and says why when it is explained. */
    @SuppressWarnings("FutureReturnValueIgnored") // a launch records its own failure
    private void relaunch(CardId card, LaunchOptions options) {
        writer.send(new ClaimToStart(card, options.admission(), node), options.actor())
                .handle((claimed, refusal) -> Optional.ofNullable(claimed))
                .join()
                .ifPresent(claimed -> launch(claimed, options));
    }

    /** Cards that name the same checkout take turns, since Git fails when worktrees are added to it at the same time. */
    private static LaneExecutor.Lane laneOf(Card card, @Nullable String repository) {
        if (repository != null) {
            return new LaneExecutor.Lane("repository " + repository, AT_ONCE);
        }
        return card.hostPath() != null
                ? new LaneExecutor.Lane("folder " + card.hostPath(), 1)
                : new LaneExecutor.Lane("board " + card.board(), AT_ONCE);
    }

    private Started start(
            ClaimCard.Claimed claimed, @Nullable String repository, LaunchOptions options, SupervisedRun watched) {
        LaunchPhases.Result result;
        try {
            result = phases.run(claimed, repository, options, watched.launch);
        } catch (IOException e) {
            throw new CompletionException(e);
        }
        Card card = claimed.card();
        Card latest = supervisor
                .watch(
                        watched,
                        result.provisionalRunId(),
                        result.run(),
                        options.actor().unlimited())
                .orElse(card);
        RunEvent.LaunchAccepted accepted = result.run().accepted();
        return new Started(card.id(), card.title(), accepted.sessionKey(), accepted.runId(), latest);
    }

    /** Records that the run never began, and then fails with the reason. */
    private CompletableFuture<Started> refuse(SupervisedRun watched, Throwable failure) {
        slots.release(watched.claim);
        watched.launch.over.complete(null);
        WorkerRuntime.Ending ending = watched.launch.whyCancelled().orElseGet(() -> endingFor(failure));
        String reason = "The worker could not be started: " + ending.failure();
        return supervisor
                .finish(watched, EndRun.neverStarted(watched.claim, reason), ending.interruption())
                .thenCompose(
                        recorded -> CompletableFuture.failedFuture(new Refusal(Refusal.Reason.START_FAILED, reason)));
    }

    private static WorkerRuntime.Ending endingFor(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException ? requireNonNullElse(failure.getCause(), failure) : failure;
        return new WorkerRuntime.Ending(
                Session.Run.FAILED,
                cause instanceof IOException || cause instanceof InvalidPathException
                        ? cause.getMessage()
                        : Failure.of(cause).message(),
                cause instanceof Workspaces.RepositoryAway
                        ? Interruption.REPOSITORY_AWAY
                        : cause instanceof WorkerRuntime.NoRunnerLeft ? Interruption.RUNNER_LOST : null);
    }

    void shutdown() {
        lanes.shutdown(Duration.ZERO);
    }
}

package dev.workboard.workers.dispatch;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Writer;
import dev.workboard.command.card.ClaimCard;
import dev.workboard.command.dispatch.AcceptLaunch;
import dev.workboard.command.dispatch.EndRun;
import dev.workboard.command.dispatch.FindRepository;
import dev.workboard.command.dispatch.Interruption;
import dev.workboard.command.dispatch.PrepareLaunch;
import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.command.dispatch.SettleRun;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Launch;
import dev.workboard.node.config.Agent;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.wire.Failure;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.card.ReadWorkerContext;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes a claimed card through the phases of its launch. If it cannot start, the card is blocked with the reason. */
public final class Launcher {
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

    /** Who starts workers, and with which choice of model. */
    record Options(
            Actor actor,
            HostAdmission admission,
            @Nullable String provider,
            @Nullable String model) {}

    private final LiveSettings settings;
    private final Queries queries;
    private final Writer writer;
    private final WorkerRuntime runtime;
    private final Workspaces workspaces;
    private final Supervisor supervisor;

    Launcher(
            LiveSettings settings,
            Queries queries,
            Writer writer,
            WorkerRuntime runtime,
            Workspaces workspaces,
            Supervisor supervisor) {
        this.settings = settings;
        this.queries = queries;
        this.writer = writer;
        this.runtime = runtime;
        this.workspaces = workspaces;
        this.supervisor = supervisor;
    }

    /**
     * Prepares the workspace, starts the worker and puts it under supervision. Throws a {@link Refusal} with the reason
     * if the worker did not start.
     */
    Started launch(ClaimCard.Claimed claimed, Options options) {
        Card card = claimed.card();
        RunClaim claim = RunClaim.of(card);
        Agent agent = options.admission.agent(card.owner());
        SupervisedRun watched = supervisor.register(
                claim, SettleRun.Worker.of(card, agent.engine() != null || runtime.usesRunners(card.owner())));
        String provisionalRunId;
        WorkerRuntime.Run run;
        try {
            Optional<String> repository =
                    writer.send(new FindRepository(card.board()), options.actor).join();
            Workspaces.Prepared place = repository.isPresent()
                    ? workspaces.prepareIn(repository.get(), card)
                    : workspaces.prepare(card, options.admission.fullHost(card));
            Card prepared = writer.send(
                            new PrepareLaunch(claim, place.stored(), options.admission.caller()), options.actor)
                    .join();
            Launch launch = requireNonNull(prepared.launch());
            provisionalRunId = launch.provisionalRunId();
            CardAccounts.Subject subject = CardAccounts.Subject.of(
                    card,
                    agent.engine() == null ? null : Text.word(agent.engine()),
                    place.folder().toString());
            run = runtime.start(new WorkerRuntime.Job(
                    card.id(),
                    card.board(),
                    provisionalRunId,
                    card.owner(),
                    launch.requestedSessionKey(),
                    (hasEngine, boards) -> WorkerPrompt.of(
                            prepared,
                            claimed.token(),
                            runtime.toolPrefix(card.owner()),
                            hasEngine,
                            queries.limitedTo(boards)
                                            .ask(new ReadWorkerContext(prepared))
                                            .join()
                                    + place.briefing()),
                    claimed.token(),
                    place.folder(),
                    place.scratch(),
                    options.provider,
                    options.model,
                    agent,
                    new CardAccounts(writer, settings, subject, subject.start(card), (call, counted) -> {}),
                    place.source(),
                    WorkerRuntime.Role.of(card)));
        } catch (IOException | RuntimeException e) {
            String reason = "The worker could not be started: "
                    + (e instanceof IOException || e instanceof InvalidPathException
                            ? e.getMessage()
                            : Failure.of(e).message());
            supervisor.finish(
                    watched,
                    EndRun.neverStarted(claim, reason),
                    e instanceof Workspaces.RepositoryAway
                            ? Interruption.REPOSITORY_AWAY
                            : e instanceof WorkerRuntime.NoRunnerLeft ? Interruption.RUNNER_LOST : null);
            throw new Refusal(Refusal.Reason.START_FAILED, reason);
        }
        Card latest = supervise(provisionalRunId, watched, run, options.actor.unlimited())
                .orElse(card);
        return new Started(
                card.id(),
                card.title(),
                run.accepted().sessionKey(),
                run.accepted().runId(),
                latest);
    }

    /** Begins to serve the runners, and resumes watching the runs that they have. */
    void takeOverRunners(Runnable slotFreed) {
        runtime.takeOver(slotFreed)
                .forEach(inherited -> supervise(
                        inherited.provisionalRunId(),
                        supervisor.register(inherited.claim(), inherited.worker()),
                        inherited.run(),
                        Supervisor.ACTOR));
    }

    /**
     * Resumes watching the card's run, if that can have outlived the server that started it. Returns whether it did.
     */
    boolean resume(Card card) {
        Optional<WorkerRuntime.Run> resumed = runtime.resume(card);
        resumed.ifPresent(run -> supervise(
                requireNonNull(card.launch()).provisionalRunId(),
                supervisor.register(RunClaim.of(card), SettleRun.Worker.of(card, false)),
                run,
                Supervisor.ACTOR));
        return resumed.isPresent();
    }

    private Optional<Card> supervise(
            String provisionalRunId, SupervisedRun watched, WorkerRuntime.Run run, Actor actor) {
        // The run goes on even if this cannot be recorded.
        Optional<Card> latest = writer.send(
                        new AcceptLaunch(watched.claim.cardId(), provisionalRunId, run.accepted()), actor)
                .exceptionally(failure -> Optional.empty())
                .join();
        supervisor.watch(watched, run);
        return latest;
    }
}

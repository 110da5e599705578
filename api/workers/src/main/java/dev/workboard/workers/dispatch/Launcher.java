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
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Launch;
import dev.workboard.domain.card.RunEvent.LaunchAccepted;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.Settings;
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
        Settings.Agent agent = options.admission.agent(card.owner());
        SupervisedRun watched = supervisor.register(card, agent.engine() != null);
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
            String context = queries.ask(new ReadWorkerContext(prepared)).join();
            run = runtime.start(new WorkerRuntime.Job(
                    card.id(),
                    card.board(),
                    provisionalRunId,
                    card.owner(),
                    launch.requestedSessionKey(),
                    WorkerPrompt.of(
                            prepared,
                            claimed.token(),
                            runtime.toolPrefix(card.owner()),
                            agent.engine() != null,
                            context + place.briefing()),
                    claimed.token(),
                    place.folder(),
                    place.scratch(),
                    options.provider,
                    options.model,
                    agent,
                    new CardAccounts(writer, settings, card, agent, place.folder()),
                    place.setup(),
                    card.atGate()));
        } catch (IOException | RuntimeException e) {
            String reason = "The worker could not be started: "
                    + (e instanceof IOException || e instanceof InvalidPathException
                            ? e.getMessage()
                            : Failure.of(e).message());
            supervisor.finish(
                    watched,
                    EndRun.neverStarted(claim, reason),
                    e instanceof Workspaces.RepositoryAway ? Interruption.REPOSITORY_AWAY : null);
            throw new Refusal(Refusal.Reason.START_FAILED, reason);
        }
        return supervise(card, provisionalRunId, watched, run, options.actor);
    }

    /**
     * Resumes watching the card's run, if that can have outlived the server that started it. Returns whether it did.
     */
    boolean resume(Card card) {
        return runtime.resume(card)
                .map(run -> supervise(
                        card,
                        requireNonNull(card.launch()).provisionalRunId(),
                        supervisor.register(card, false),
                        run,
                        Supervisor.ACTOR))
                .isPresent();
    }

    private Started supervise(
            Card card, String provisionalRunId, SupervisedRun watched, WorkerRuntime.Run run, Actor actor) {
        LaunchAccepted accepted = run.accepted();
        // The run goes on even if this cannot be recorded.
        Card latest = writer.send(new AcceptLaunch(card.id(), provisionalRunId, accepted), actor)
                .exceptionally(failure -> Optional.empty())
                .join()
                .orElse(card);
        supervisor.watch(watched, run);
        return new Started(card.id(), card.title(), accepted.sessionKey(), accepted.runId(), latest);
    }
}

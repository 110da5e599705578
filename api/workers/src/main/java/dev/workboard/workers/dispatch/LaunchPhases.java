package dev.workboard.workers.dispatch;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Writer;
import dev.workboard.command.card.ClaimCard;
import dev.workboard.command.dispatch.PrepareLaunch;
import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Launch;
import dev.workboard.node.config.Agent;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.card.ReadWorkerContext;
import dev.workboard.query.gate.ReadPolicy;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Prepares a claimed card's workspace, records that, and starts its worker. The first and the last can block for minutes. */
final class LaunchPhases {
    record Result(String provisionalRunId, WorkerRuntime.Run run) {}

    private final LiveSettings settings;
    private final Queries queries;
    private final Writer writer;
    private final WorkerRuntime runtime;
    private final Workspaces workspaces;
    private final FolderLocks locks;

    LaunchPhases(
            LiveSettings settings,
            Queries queries,
            Writer writer,
            WorkerRuntime runtime,
            Workspaces workspaces,
            FolderLocks locks) {
        this.settings = settings;
        this.queries = queries;
        this.writer = writer;
        this.runtime = runtime;
        this.workspaces = workspaces;
        this.locks = locks;
    }

    Result run(ClaimCard.Claimed claimed, @Nullable String repository, LaunchOptions options, PendingLaunch pending)
            throws IOException {
        Card card = claimed.card();
        Workspaces.Prepared place = pending.interruptibly(() -> prepare(card, repository, options));
        pending.throwIfCancelled();
        Card prepared = writer.send(
                        new PrepareLaunch(
                                RunClaim.of(card),
                                place.stored(),
                                options.admission().caller()),
                        options.actor())
                .join();
        WorkerRuntime.Job job = jobFor(claimed, prepared, place, options);
        pending.throwIfCancelled();
        // Only a start on a runner does Git work. Any other is left to finish, since an interrupt could lose a worker
        // that exists already.
        return new Result(
                job.provisionalRunId(),
                options.admission().runners().serves(card.owner())
                        ? pending.interruptibly(() -> runtime.start(job))
                        : runtime.start(job));
    }

    private Workspaces.Prepared prepare(Card card, @Nullable String repository, LaunchOptions options)
            throws IOException {
        // The repository may have failed while this launch waited for its turn.
        Optional<String> away = Optional.ofNullable(repository).flatMap(workspaces::whyNotIn);
        if (away.isPresent()) {
            throw new Workspaces.RepositoryAway(away.get(), null);
        }
        locks.lock(card.id());
        try {
            return repository != null
                    ? workspaces.prepareIn(
                            repository, card, !options.admission().runners().serves(card.owner()))
                    : workspaces.prepare(card, options.admission().fullHost(card));
        } finally {
            locks.unlock(card.id());
        }
    }

    private WorkerRuntime.Job jobFor(
            ClaimCard.Claimed claimed, Card prepared, Workspaces.Prepared place, LaunchOptions options) {
        Card card = claimed.card();
        Agent agent = options.admission().agent(card.owner());
        Launch launch = requireNonNull(prepared.launch());
        CardRunRecorder.Subject subject = CardRunRecorder.Subject.of(
                card,
                agent.engine() == null ? null : Text.word(agent.engine()),
                place.folder().toString());
        return new WorkerRuntime.Job(
                card.id(),
                card.board(),
                launch.provisionalRunId(),
                card.owner(),
                launch.requestedSessionKey(),
                (hasEngine, boards) -> WorkerPrompt.of(
                        prepared,
                        queries.ask(new ReadPolicy(card.board())).join(),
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
                options.provider(),
                options.model(),
                agent,
                new CardRunRecorder(writer, settings, subject, subject.start(card), (call, counted) -> {}),
                place.source(),
                WorkerRuntime.Role.of(card));
    }
}

package dev.workboard.workers.fleet;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Writer;
import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.command.dispatch.SettleRun;
import dev.workboard.command.runner.CloseRun;
import dev.workboard.command.runner.PlaceRun;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Values;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Claim;
import dev.workboard.domain.rule.Hold;
import dev.workboard.domain.rule.Skills;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.log.EventLog;
import dev.workboard.node.config.Agent;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.card.ReadCard;
import dev.workboard.table.KeyTable;
import dev.workboard.table.RunnerRunTable;
import dev.workboard.table.SideTables;
import dev.workboard.workers.dispatch.CardRunRecorder;
import dev.workboard.workers.runtime.RunKeys;
import dev.workboard.workers.runtime.RunOutput;
import dev.workboard.workers.runtime.RunnerPool;
import dev.workboard.workers.runtime.WorkerRuntime;
import dev.workboard.workers.runtime.WorkerRuntime.Job;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Runs workers on runners. It only places a run; the runner fetches it with its next call. */
public final class RunnerRuntime implements WorkerRuntime, RunnerPool {
    static final Actor ACTOR = Actor.system("runners");

    /** This stands for the folder of a session on a runner. A runner that lacks the session starts afresh. */
    private static final String ANY_FOLDER = "runner";

    private final Runners runners;
    private final CodeTransfers transfers;
    private final RunKeys keys;
    private final LiveSettings settings;
    private final DataFolder folder;
    private final EventLog log;
    private final Writer writer;
    private final Queries queries;

    public RunnerRuntime(
            Runners runners,
            CodeTransfers transfers,
            RunKeys keys,
            LiveSettings settings,
            DataFolder folder,
            EventLog log,
            Writer writer,
            Queries queries) {
        this.runners = runners;
        this.transfers = transfers;
        this.keys = keys;
        this.settings = settings;
        this.folder = folder;
        this.log = log;
        this.writer = writer;
        this.queries = queries;
    }

    @Override
    public Set<String> agents() {
        return runners.agents();
    }

    @Override
    public void reserve(Card claimed) {
        runners.reserve(claimed);
    }

    @Override
    public void release(RunClaim claim) {
        runners.release(claim);
    }

    @Override
    public boolean runsElsewhere(String agentId) {
        return true;
    }

    @Override
    public List<Offer> offers() {
        return runners.offers();
    }

    @Override
    public Optional<String> whyNotFor(String agentId, Agent agent) {
        return Optional.empty();
    }

    @Override
    public Optional<Hold> whyNotNow(Card card, String agentId) {
        if (runners.freeFor(card, agentId).findAny().isPresent()) {
            return Optional.empty();
        }
        if (!runners.hasKeyFor(agentId)) {
            return Optional.of(new Hold(
                    Refusal.Reason.NO_RUNTIME,
                    agentId
                            + " works on runners, whose key has been revoked. Make a new runner key for it, or let it run on the server's machine with: workboard resume "
                            + agentId));
        }
        List<Sync.AgentOffer> online = runners.offering(card, agentId)
                .filter(runner -> runner.state() == Runner.State.ONLINE)
                .flatMap(runner -> runner.offerOf(agentId).stream())
                .toList();
        if (online.isEmpty()) {
            return Optional.of(
                    new Hold(
                            Refusal.Reason.NO_RUNTIME,
                            agentId
                                    + " works on runners, and none that has it for this board is online. Start one with workboard runner."));
        }
        return online.stream().anyMatch(offer -> Runners.fits(card, offer))
                ? Optional.of(new Hold(
                        Refusal.Reason.OWNER_BUSY,
                        "No runner of " + agentId + " has a free slot. Wait, or start another."))
                : Skills.hold(card, agentId, online.get(0).skills());
    }

    @Override
    public Run start(Job job) throws IOException {
        Card card = queries.ask(new ReadCard(job.cardId())).join();
        Claim claim = card.claim();
        if (claim == null || !claim.token().matches(job.claimToken())) {
            throw new IOException("the card was taken away");
        }
        RunnerRunTable.Code code =
                job.source() == null ? null : transfers.lend(job.source().repository(), card);
        Runner runner = runners.slotFor(card).orElseThrow(NoRunnerLeft::new);
        Sync.AgentOffer offer = runner.offerOf(job.agentId()).orElseThrow(NoRunnerLeft::new);
        job.recorder().isolated(offer.isolated());
        String runId = UUID.randomUUID().toString();
        RunKeys.Minted key = keys.mint();
        AccessKey lent = new AccessKey(
                job.keyName(runId, offer.engine() != null),
                job.agentId(),
                List.of(),
                claim.claimedAt(),
                requireNonNullElse(runner.boards().only(), List.of(card.board().value())),
                null,
                null,
                card.id().value(),
                null);
        RunnerRunTable.Counted counted =
                CardRunRecorder.Subject.of(card, offer.engine(), ANY_FOLDER).start(card);
        RunnerRunTable.Row row = new RunnerRunTable.Row(
                new RunnerRunTable.Run(
                        runId,
                        card.id(),
                        claim.token(),
                        card.board(),
                        job.agentId(),
                        claim.claimedAt(),
                        job.provisionalRunId(),
                        SessionKey.canonical(job.sessionKey()),
                        offer.engine(),
                        Values.or(job.model(), offer.model()),
                        job.role() == Role.REVIEW,
                        runner.name,
                        runner.instance,
                        new KeyTable.Stored(lent, key.id(), key.hash()),
                        code,
                        offer.secrets().isEmpty() ? null : offer.secrets()),
                new RunnerRunTable.Progress(counted, false));
        String prompt = job.prompter().write(offer.engine() != null, runner.boards());
        Long allowance =
                writer.send(new PlaceRun(row, runner.id()), ACTOR).join().orElse(null);
        return follow(
                row,
                new Sync.Start(
                        runId,
                        card.id(),
                        card.board(),
                        job.agentId(),
                        job.sessionKey(),
                        prompt,
                        job.claimToken(),
                        key.token(),
                        job.role(),
                        job.provider(),
                        job.model(),
                        counted.session(),
                        counted.usage(),
                        allowance,
                        code));
    }

    private RemoteRun follow(RunnerRunTable.Row row, Sync.@Nullable Start start) {
        RunnerRunTable.Run placed = row.run();
        Runner runner = runners.named(placed.runner(), placed.instance());
        CardRunRecorder recorder = new CardRunRecorder(
                writer,
                settings,
                new CardRunRecorder.Subject(
                        RemoteRun.claimOf(placed),
                        placed.board(),
                        placed.agentId(),
                        placed.reviews(),
                        requireNonNullElse(placed.engine(), ""),
                        ANY_FOLDER),
                row.progress().counted(),
                (call, counted) -> call.runnerRuns()
                        .update(placed.id(), progress -> new RunnerRunTable.Progress(counted, progress.handedIn())));
        RemoteRun run = new RemoteRun(
                row,
                runner,
                start,
                recorder,
                new RunOutput(folder, placed.card()).writer(placed.id(), placed.engine() != null),
                this::close);
        runner.add(run);
        return run;
    }

    private void close(RemoteRun run) {
        writer.send(new CloseRun(run.placed.id(), run.ending().join().failure()), ACTOR)
                .join();
        transfers.discard(run.placed.id());
        runners.slotFreed();
    }

    @Override
    public List<Inherited> takeOver(Runnable slotFreed) {
        if (runners.areServed()) {
            return List.of();
        }
        transfers.discardAll();
        List<Inherited> inherited = SideTables.read(
                        log, tables -> tables.runnerRuns().all())
                .stream()
                .map(row -> new Inherited(
                        RemoteRun.claimOf(row.run()),
                        new SettleRun.Worker(
                                row.run().agentId(),
                                row.run().board(),
                                row.run().startedAt(),
                                true),
                        row.run().provisionalRunId(),
                        follow(row, null)))
                .toList();
        runners.serve(slotFreed);
        return inherited;
    }

    @Override
    public void standBy() {
        runners.standBy();
    }

    @Override
    public void dropLost() {
        runners.check();
    }
}

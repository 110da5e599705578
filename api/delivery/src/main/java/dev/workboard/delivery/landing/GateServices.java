package dev.workboard.delivery.landing;

import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.HoldChanges;
import dev.workboard.delivery.check.Baselines;
import dev.workboard.delivery.check.CheckRequest;
import dev.workboard.delivery.check.CheckRun;
import dev.workboard.delivery.check.Checks;
import dev.workboard.delivery.check.PassedTrees;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.delivery.verdict.FailureJudge;
import dev.workboard.delivery.verdict.HiddenTestFilter;
import dev.workboard.domain.card.CardChange.State;
import dev.workboard.domain.card.HoldCause;
import dev.workboard.query.bus.Queries;
import dev.workboard.workers.dispatch.Workspaces;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;

/** What the checking and the landing of all repositories work with. */
public record GateServices(
        Repositories repositories,
        Checks checks,
        Baselines baselines,
        PassedTrees passed,
        ConflictTurns turns,
        Queries queries,
        Writer writer,
        InstantSource clock) {
    /** Sends a command in the gate's name, and waits until it is stored. */
    public <R> R send(Command<R> command) {
        return writer.send(command, Repositories.ACTOR).join();
    }

    /** Records what is in the way of some changes. A fault that every change of the repository has shows in the Inbox once. */
    public void hold(List<ChangeRound> rounds, State stage, IOException trouble) {
        boolean ofRepository = trouble instanceof Checks.CannotRun || trouble instanceof Workspaces.RepositoryAway;
        send(new HoldChanges(
                rounds, stage, Repositories.describe(trouble), ofRepository ? HoldCause.REPOSITORY : null));
    }

    public FailureJudge failureJudge() {
        return new FailureJudge(checks, baselines, clock);
    }

    /** Remembers whether a whole run has passed on its tree. It returns the filter that the run must go through before it is recorded. */
    public HiddenTestFilter noteOutcome(CheckRequest request, CheckRun run) throws IOException {
        HiddenTestFilter hiddenTests = HiddenTestFilter.of(request.like(run), repositories, baselines);
        passed.note(request, hiddenTests.run(run));
        return hiddenTests;
    }
}

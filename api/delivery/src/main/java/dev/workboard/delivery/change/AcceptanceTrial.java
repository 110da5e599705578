package dev.workboard.delivery.change;

import dev.workboard.command.Writer;
import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.command.gate.RecordAcceptanceTrial;
import dev.workboard.delivery.check.Baselines;
import dev.workboard.delivery.check.CheckRequest;
import dev.workboard.delivery.check.CheckRun;
import dev.workboard.delivery.check.Checks;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.ScratchRepository;
import dev.workboard.delivery.repository.AcceptanceFiles;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.delivery.verdict.Blame;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import java.io.IOException;
import java.util.List;

/** Runs the checks with a card's acceptance tests and no change, before an agent starts, until that has told something. */
record AcceptanceTrial(Checks checks, Baselines baselines, Writer writer) {
    /** If they pass, the card now waits for a person, and this refuses the start. */
    void runIfDue(Project project, Card card, AcceptanceFiles files, String tip) throws IOException {
        if (card.acceptance() == null || card.acceptance().trial() != null) {
            return;
        }
        CheckRun run;
        try (ScratchRepository scratch = ScratchRepository.beside(project.copy())) {
            BareRepository store = scratch.repository();
            String commit = store.commit(files.layOver(store, tip, tip), tip, null);
            run = checks.run(CheckRequest.of(
                    project, store, CheckRequest.Purpose.CHECK, commit, tip, List.of(card), () -> true));
        } catch (Checks.CannotRun forTheGateToReport) {
            return;
        }
        // A failure that the branch has anyway says nothing about the tests.
        boolean conclusive = run.passed()
                || (!run.setupFailed()
                        && !Blame.own(run, baselines.runOf(project, tip, 0)).isEmpty());
        if (conclusive
                && writer.send(new RecordAcceptanceTrial(RunClaim.of(card), tip, run.passed()), Repositories.ACTOR)
                        .join()
                && run.passed()) {
            throw new Refusal(Refusal.Reason.START_FAILED, "Its acceptance tests pass without any change.");
        }
    }
}

package dev.workboard.delivery.gate;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Writer;
import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.RecordChecks;
import dev.workboard.command.gate.ReturnChange;
import dev.workboard.delivery.change.CardWorktrees;
import dev.workboard.delivery.change.Committer;
import dev.workboard.delivery.check.Checks;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardChange.State;
import dev.workboard.domain.card.GateEvent;
import java.io.IOException;
import java.util.function.BooleanSupplier;

/** Checks one change by itself, with the checkout's hooks, and records the results. */
record ChangeChecks(Repositories repositories, Checks checks, Writer writer) {
    void run(Card card, BooleanSupplier wanted) throws IOException {
        CardChange change = requireNonNull(card.change());
        GateEvent.ChangeCommitted committed = requireNonNull(change.committed());
        Project project = repositories.open(requireNonNull(change.repository()));
        if (!repositories.obtain(project, committed)) {
            writer.send(ReturnChange.forMissingCommit(ChangeRound.of(card), State.CHECKING), Repositories.ACTOR)
                    .join();
            return;
        }
        project.copy().keep(CardWorktrees.refOf(card.id()) + "/work", committed.commit());
        Checks.Outcome outcome = checks.run(new Checks.Request(
                project,
                Checks.Purpose.CHECK,
                committed.commit(),
                committed.base(),
                Committer.of(project).messageOf(card),
                wanted,
                step -> {}));
        writer.send(new RecordChecks(ChangeRound.of(card), State.CHECKING, outcome.results()), Repositories.ACTOR)
                .join();
    }
}

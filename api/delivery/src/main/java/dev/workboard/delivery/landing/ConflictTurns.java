package dev.workboard.delivery.landing;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Writer;
import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.RecordConflict;
import dev.workboard.delivery.git.Merge;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.HoldCause;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.gate.FindTurnAhead;
import java.util.List;
import java.util.Optional;

/** Lets the cards that conflict in the same files resolve that one after another, so that each does so once. */
public final class ConflictTurns {
    private final Queries queries;
    private final Writer writer;

    public ConflictTurns(Queries queries, Writer writer) {
        this.queries = queries;
        this.writer = writer;
    }

    /** Returns a conflicting change to its worker, or has it wait. Only one is decided at a time, so two never take the same turn. */
    public synchronized void record(Card card, CardChange.State stage, Merge merge) {
        writer.send(
                        new RecordConflict(
                                ChangeRound.of(card),
                                stage,
                                merge.describeConflict(),
                                merge.conflicts(),
                                ahead(card, merge.conflicts()).orElse(null)),
                        Repositories.ACTOR)
                .join();
    }

    /** Whether a change is held for its turn, and that has not come. */
    public boolean waits(Card card) {
        HoldCause cause = requireNonNull(card.change()).holdCause();
        return cause != null
                && cause.paths() != null
                && ahead(card, cause.paths()).isPresent();
    }

    private Optional<CardId> ahead(Card card, List<String> paths) {
        return queries.ask(new FindTurnAhead(
                        requireNonNull(requireNonNull(card.change()).repository()), card.id(), paths))
                .join();
    }
}

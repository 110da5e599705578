package dev.workboard.query.gate;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.Policy;
import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;

public record ReadPolicy(BoardId board) implements Query<Policy> {
    @Override
    public Policy run(Lookup views) {
        return requireNonNullElse(
                Policy.of(StateTable.BOARDS.find(views.sql(), board.value()).orElse(null)), Policy.EMPTY);
    }
}

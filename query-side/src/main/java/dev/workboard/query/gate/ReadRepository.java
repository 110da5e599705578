package dev.workboard.query.gate;

import dev.workboard.domain.repository.RepositoryState;
import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;

public record ReadRepository(String name) implements Query<RepositoryState> {
    @Override
    public RepositoryState run(Lookup views) {
        return StateTable.REPOSITORIES.find(views.sql(), name).orElse(RepositoryState.unknown(name));
    }
}

package dev.workboard.query.gate;

import dev.workboard.domain.Values;
import dev.workboard.domain.repository.RepositoryState;
import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;

/** Lists the repositories on which no card can start. */
public record ListHeldRepositories() implements Query<List<RepositoryState>> {
    @Override
    public List<RepositoryState> run(Lookup views) {
        return Values.without(StateTable.REPOSITORIES.all(views.sql()), repository -> repository.obstacle() == null);
    }
}

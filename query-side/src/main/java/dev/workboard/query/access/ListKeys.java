package dev.workboard.query.access;

import dev.workboard.domain.access.AccessKey;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.table.SideTables;
import java.util.List;

/** The keys that are valid, without their hashes. */
public record ListKeys() implements Query<List<AccessKey>> {
    @Override
    public List<AccessKey> run(Lookup views) {
        return SideTables.read(views.log(), tables -> tables.keys().all());
    }
}

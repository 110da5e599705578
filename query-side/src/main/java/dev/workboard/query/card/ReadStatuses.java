package dev.workboard.query.card;

import dev.workboard.domain.Json;
import dev.workboard.domain.card.Status;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The status of each of some cards. A card that does not exist is left out. */
public record ReadStatuses(List<String> ids) implements Query<Map<String, Status>> {
    @Override
    public Map<String, Status> run(Lookup views) {
        Map<String, Status> statuses = new TreeMap<>();
        views.sql()
                .each(
                        "SELECT id, status FROM cards WHERE id IN (SELECT value FROM json_each(?))",
                        row -> Map.entry(row.getString(1), Status.ofCode(row.getInt(2))),
                        found -> statuses.put(found.getKey(), found.getValue()),
                        Json.MAPPER.writeValueAsString(ids));
        return statuses;
    }
}

package dev.workboard.query.gate;

import dev.workboard.domain.Json;
import dev.workboard.domain.card.CardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Counts how often each of some cards has landed. One that never has is left out. */
public record CountLandings(List<CardId> cards) implements Query<Map<CardId, Long>> {
    @Override
    public Map<CardId, Long> run(Lookup views) {
        return views
                .sql()
                .list(
                        "SELECT card, count(*) FROM landings WHERE card IN (SELECT value FROM json_each(?)) GROUP BY card",
                        row -> Map.entry(new CardId(row.getString(1)), row.getLong(2)),
                        Json.MAPPER.writeValueAsString(cards))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}

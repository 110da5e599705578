package dev.workboard.query.card;

import dev.workboard.domain.card.CardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.query.Where;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The unarchived cards that have a finding now or a stored one, in card order, in portions that each suit one write. */
public record FindFlaggedCards() implements Query<List<List<CardId>>> {
    private static final int PORTION_BYTES = 1 << 20;

    @Override
    public List<List<CardId>> run(Lookup views) {
        Where where = Diagnose.candidates(views).and("archived = ?", 0);
        List<List<CardId>> portions = new ArrayList<>();
        long bytes = PORTION_BYTES;
        for (Map.Entry<CardId, Long> size : views.sql()
                .list(
                        "SELECT id, length(state) FROM cards JOIN card_states USING (id)" + where
                                + "ORDER BY +status, position, number",
                        row -> Map.entry(new CardId(row.getString(1)), row.getLong(2)),
                        where.arguments())) {
            if (bytes >= PORTION_BYTES) {
                portions.add(new ArrayList<>());
                bytes = 0;
            }
            portions.get(portions.size() - 1).add(size.getKey());
            bytes += size.getValue();
        }
        return portions;
    }
}

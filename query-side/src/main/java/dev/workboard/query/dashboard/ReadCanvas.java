package dev.workboard.query.dashboard;

import dev.workboard.domain.session.Canvas;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.table.SideTables;
import java.util.Map;
import java.util.Optional;

/** A widget that was shown in a conversation, with its HTML, if it is still kept. */
public record ReadCanvas(String id) implements Query<Optional<Map.Entry<Canvas, byte[]>>> {
    @Override
    public Optional<Map.Entry<Canvas, byte[]>> run(Lookup views) {
        return SideTables.read(views.log(), tables -> tables.conversations().canvas(id));
    }
}

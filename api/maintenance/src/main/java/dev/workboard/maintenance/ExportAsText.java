package dev.workboard.maintenance;

import dev.workboard.domain.board.BoardId;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.query.Lookup;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.Query;
import dev.workboard.query.history.PointInTime;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/** The text of an export of cards, for a caller that has no access to the data folder. */
public record ExportAsText(Export.Format format, @Nullable BoardId board, PointInTime moment)
        implements Query<PreparedJson> {
    @Override
    public PreparedJson run(Lookup views) {
        return PreparedJson.text(
                "text", text -> Export.cards(views, format, board, moment, new PrintWriter(text), ProgressMeter.NONE));
    }
}

package dev.workboard.query.history;

import dev.workboard.domain.Refusal;
import dev.workboard.log.LogTables;
import dev.workboard.projection.Progress;
import dev.workboard.query.Lookup;
import org.jspecify.annotations.Nullable;

/** A point in the log's past, by position or by time; with neither, now. */
public record PointInTime(@Nullable Long position, @Nullable Long time) {
    public static final PointInTime NOW = new PointInTime(null, null);

    public PointInTime {
        if (position != null && time != null) {
            throw new Refusal(Refusal.Reason.CONFLICTING_PARAMETERS, "Give atPosition or atTime, not both.");
        }
    }

    /** The position at which the call that holds this moment ends. */
    public long in(LogTables log, long head) {
        if (position != null && position > head) {
            throw new Refusal(
                    Refusal.Reason.POSITION_NOT_FOUND,
                    "The log has no position " + position + " yet: it ends at " + head + ".");
        }
        long at = position != null ? position : time != null ? Math.min(log.positionAt(time), head) : head;
        return at == 0 ? 0 : log.callEnd(at);
    }

    public long in(Lookup views) {
        return views.unfilteredLog()
                .read(log -> in(log, Progress.read(views.sql()).position()));
    }
}

package dev.workboard.domain.usage;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.StreamType;
import dev.workboard.domain.board.BoardId;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The usage of one board on one UTC day. It is a stream of its own, so that deleting a card takes nothing out of it.
 *
 * @param costliestCardMicros the most that a card had cost in all when it was worked on that day
 * @param runs how many runs were started while the board limited them
 */
public record DailyUsage(long spentMicros, long costliestCardMicros, long runs) {
    public static final StreamType<DailyUsage, UsageEvent> STREAM =
            new StreamType<>("usage", DailyUsage.class, UsageEvent.class, DailyUsage::fold);
    public static final DailyUsage EMPTY = new DailyUsage(0, 0, 0);

    public static String idOf(BoardId board, long time) {
        return board.value() + "/" + dayOf(time);
    }

    public static long endOfDay(long time) {
        return dayOf(time).plusDays(1).atStartOfDay(ZoneOffset.UTC).toInstant().toEpochMilli();
    }

    private static LocalDate dayOf(long time) {
        return LocalDate.ofInstant(Instant.ofEpochMilli(time), ZoneOffset.UTC);
    }

    private static DailyUsage fold(String id, @Nullable DailyUsage before, List<UsageEvent> write, long at) {
        DailyUsage ledger = requireNonNullElse(before, EMPTY);
        for (UsageEvent event : write) {
            ledger = event instanceof UsageRecorded recorded
                    ? new DailyUsage(
                            ledger.spentMicros + recorded.usage().chargedMicros(),
                            Math.max(ledger.costliestCardMicros, recorded.cardMicros()),
                            ledger.runs)
                    : new DailyUsage(ledger.spentMicros, ledger.costliestCardMicros, ledger.runs + 1);
        }
        return ledger;
    }
}

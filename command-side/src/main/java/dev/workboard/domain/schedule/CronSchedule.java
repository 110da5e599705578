package dev.workboard.domain.schedule;

import dev.workboard.domain.Refusal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The times of a cron expression in a time zone. The library is asked only at fixed offsets, and changes of the clock are dealt with here, as cron does.
 * A time that the clock skips fires that much later, and one that it repeats fires once. What fires every hour keeps its pace throughout.
 */
public final class CronSchedule {

    private static final Map<String, String> NICKNAMES = Map.of(
            "@hourly",
            "0 * * * *",
            "@daily",
            "0 0 * * *",
            "@weekly",
            "0 0 * * 0",
            "@monthly",
            "0 0 1 * *",
            "@yearly",
            "0 0 1 1 *");

    private final CronTimes times;
    private final ZoneId zone;
    private final boolean everyHour;

    private CronSchedule(String cron, ZoneId zone) {
        times = new CronTimes(cron);
        everyHour = cron.matches("\\S+\\s+\\*(/1)?\\s.*");
        this.zone = zone;
    }

    public static CronSchedule of(String cron, String timeZone) {
        try {
            return new CronSchedule(NICKNAMES.getOrDefault(cron, cron), ZoneId.of(timeZone));
        } catch (DateTimeException e) {
            throw Refusal.invalid(
                    "timeZone", "There is no time zone " + timeZone + ". Give one such as Europe/Berlin or UTC.");
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid(
                    "cron",
                    "cron needs five fields: minute, hour, day of the month, month and day of the week, as in \"0 9 * * 1-5\". "
                            + e.getMessage());
        }
    }

    /** Returns the first firing after this time, in epoch milliseconds. */
    public long after(long time) {
        Instant from = Instant.ofEpochSecond(time / 1000);
        return (everyHour ? byElapsedTime(from) : byWallClock(from)).toEpochMilli();
    }

    private Instant byElapsedTime(Instant from) {
        ZoneOffset offset = zone.getRules().getOffset(from.plusSeconds(1));
        Instant found = next(LocalDateTime.ofInstant(from, offset)).toInstant(offset);
        ZoneOffsetTransition change = zone.getRules().nextTransition(from.plusSeconds(1));
        return change == null || found.isBefore(change.getInstant())
                ? found
                : byElapsedTime(change.getInstant().minusSeconds(1));
    }

    /** It looks from some hours back, since a time that the clock has just skipped may still lie ahead. */
    private Instant byWallClock(Instant from) {
        return Stream.iterate(next(LocalDateTime.ofInstant(from, zone).minusHours(2)), this::next)
                .map(local -> local.atZone(zone).toInstant())
                .filter(from::isBefore)
                .findFirst()
                .orElseThrow();
    }

    private LocalDateTime next(LocalDateTime from) {
        return times.after(from).orElseThrow(() -> Refusal.invalid("cron", "That cron expression never fires."));
    }
}

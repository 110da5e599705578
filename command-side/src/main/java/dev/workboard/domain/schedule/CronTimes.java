package dev.workboard.domain.schedule;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The times of a cron expression on a clock that never changes, with its two day fields joined as Debian's cron joins them. */
final class CronTimes {
    private static final CronParser PARSER = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));
    private static final List<String> WEEKDAYS = List.of("sun", "mon", "tue", "wed", "thu", "fri", "sat");

    /** A date falls on every day of the week within this many years, even the 29th of February. */
    private static final int YEARS_SEARCHED = 41;

    private final ExecutionTime byDate;
    private final ExecutionTime byWeekday;

    /** A day must fit both fields if either starts with a star, and else only one of them. */
    private final boolean needsBoth;

    CronTimes(String cron) {
        List<String> fields = List.of(cron.strip().split("\\s+"));
        if (fields.size() != 5) {
            throw new IllegalArgumentException("This one has " + fields.size() + ".");
        }
        byDate = timesOf(fields, fields.get(2), "*");
        byWeekday = timesOf(fields, "*", numbered(fields.get(4)));
        needsBoth = fields.get(2).startsWith("*") || fields.get(4).startsWith("*");
    }

    private static ExecutionTime timesOf(List<String> fields, String dates, String weekdays) {
        return ExecutionTime.forCron(
                PARSER.parse(String.join(" ", fields.get(0), fields.get(1), dates, fields.get(3), weekdays)));
    }

    /** Sunday is 7 at the end of a range, and 0 anywhere else. */
    private static String numbered(String weekdays) {
        return Pattern.compile(String.join("|", WEEKDAYS))
                .matcher(weekdays.toLowerCase(Locale.ROOT).replaceAll("(?<!sun)-sun", "-7"))
                .replaceAll(name -> Integer.toString(WEEKDAYS.indexOf(name.group())));
    }

    Optional<LocalDateTime> after(LocalDateTime time) {
        ZonedDateTime from = time.atZone(ZoneOffset.UTC);
        return (needsBoth ? nextOfBoth(from) : nextOfEither(from)).map(ZonedDateTime::toLocalDateTime);
    }

    private Optional<ZonedDateTime> nextOfEither(ZonedDateTime from) {
        return Stream.of(byDate, byWeekday)
                .flatMap(times -> times.nextExecution(from).stream())
                .min(Comparator.naturalOrder());
    }

    private Optional<ZonedDateTime> nextOfBoth(ZonedDateTime from) {
        Optional<ZonedDateTime> next = byDate.nextExecution(from);
        while (next.isPresent() && next.get().isBefore(from.plusYears(YEARS_SEARCHED))) {
            Optional<ZonedDateTime> onWeekday =
                    byWeekday.nextExecution(next.get().minusSeconds(1));
            if (onWeekday.equals(next)) {
                return next;
            }
            next = onWeekday.flatMap(later -> byDate.nextExecution(later.minusSeconds(1)));
        }
        return Optional.empty();
    }
}

package dev.workboard.maintenance.importing;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;

/** Parses the dates and times that people write. The year must come first, so that day and month cannot be confused. */
public final class Times {
    private static final DateTimeFormatter ISO = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendLiteral('T')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .optionalStart()
            .parseLenient()
            .appendOffset("+HH", "Z")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private Times() {}

    /**
     * Returns the epoch milliseconds of an ISO date or time, or of 12 to 14 digits that already are such a number. A
     * time without an offset is local, and a date alone is that day's start.
     */
    public static long parse(String text) {
        if (text.matches("\\d{12,14}")) {
            return Long.parseLong(text);
        }
        try {
            TemporalAccessor time = ISO.parse(text.replaceFirst("^(\\d{4})/(\\d\\d)/", "$1-$2-")
                    .replaceFirst("(?i) ?UTC$", "Z")
                    .replaceFirst(" ", "T")
                    .replace(" ", ""));
            return LocalDate.from(time)
                    .atTime(requireNonNullElse(time.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT))
                    .atZone(requireNonNullElse(time.query(TemporalQueries.zone()), ZoneId.systemDefault()))
                    .toInstant()
                    .toEpochMilli();
        } catch (DateTimeException | ArithmeticException e) {
            throw new Refusal(
                    Refusal.Reason.INVALID_FILE,
                    "\"" + Text.cut(text, 60) + "\" is not a date in the form 2026-12-31 or 2026-12-31T14:30:00Z.");
        }
    }
}

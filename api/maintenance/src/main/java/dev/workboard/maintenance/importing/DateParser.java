package dev.workboard.maintenance.importing;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.TextStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses the dates and times that people and their tools write, and never guesses which number is the day. */
public final class DateParser {
    /** Which of two numbers before a year is the day. */
    enum Order {
        UNKNOWN,
        DAY_FIRST,
        MONTH_FIRST
    }

    /** The languages in which a month may be named. No short name means different months in two of them. */
    private static final List<Locale> LANGUAGES = Stream.of("en", "de", "es", "fr", "pt", "zh")
            .map(Locale::forLanguageTag)
            .toList();

    private static final String REST = "(?:,?(?: at)?[ T](.+))?";
    private static final Pattern NUMBERS = Pattern.compile("(\\d{1,2})([./-]) ?(\\d{1,2})\\2 ?(\\d{4})" + REST);
    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})([./-])(\\d{1,2})\\2(\\d{1,2})(?:[ Tt](.+))?");
    private static final Pattern DAY_AND_NAME = Pattern.compile(
            "(\\d{1,2})(?:st|nd|rd|th|\\.)?[ /-](\\p{L}{2,9}|\\d{1,2}月)\\.?,?[ /-](\\d{4}|\\d{2})" + REST);
    private static final Pattern NAME_AND_DAY =
            Pattern.compile("(\\p{Alpha}{3,9})\\.? (\\d{1,2})(?:st|nd|rd|th)?,? (\\d{4})" + REST);
    private static final Pattern CLOCK =
            Pattern.compile("(?i)(\\d{1,2})(:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?) ?([ap]m)?(.*)");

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

    private DateParser() {}

    /**
     * Returns the epoch milliseconds of a date or time, or of 12 to 14 digits that already are such a number.
     * A time without an offset is local, and a date alone is that day's start.
     */
    public static long parse(String text) {
        return parse(text, Order.UNKNOWN);
    }

    static long parse(String text, Order ofColumn) {
        if (text.matches("\\d{12,14}")) {
            return Long.parseLong(text);
        }
        try {
            TemporalAccessor time = ISO.parse(asIso(text, ofColumn));
            return LocalDate.from(time)
                    .atTime(requireNonNullElse(time.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT))
                    .atZone(requireNonNullElse(time.query(TemporalQueries.zone()), ZoneId.systemDefault()))
                    .toInstant()
                    .toEpochMilli();
        } catch (DateTimeException | ArithmeticException e) {
            throw refusal(
                    text,
                    text.matches("\\d{1,2}[./-]\\d{1,2}[./-]\\d\\d(\\D.*)?")
                            ? "has a year of two digits, which could be any of its numbers. Write it as 2026-12-31."
                            : "is not a date in a form such as 2026-12-31, 31 Dec 2026 or 2026-12-31T14:30:00Z.");
        }
    }

    /** Returns the order that some dates show by a day over 12. It is unknown if none does, or if they disagree. */
    static Order orderOf(Stream<String> dates) {
        List<Order> shown = dates.map(NUMBERS::matcher)
                .filter(Matcher::matches)
                .map(DateParser::orderOf)
                .filter(order -> order != Order.UNKNOWN)
                .distinct()
                .toList();
        return shown.size() == 1 ? shown.get(0) : Order.UNKNOWN;
    }

    private static Order orderOf(Matcher numbers) {
        return number(numbers, 1) > 12 ? Order.DAY_FIRST : number(numbers, 3) > 12 ? Order.MONTH_FIRST : Order.UNKNOWN;
    }

    private static String asIso(String given, Order ofColumn) {
        // JavaScript puts a weekday before a date, and the zone's name after it.
        String text = given.replaceAll("\\h+", " ")
                .replaceFirst("(?i)^(mon|tue|wed|thu|fri|sat|sun)\\p{Alpha}*,? ", "")
                .replaceFirst(" \\(.*\\)$", "")
                .replaceFirst("(?:午前|上午) ?([\\d:]+)$|([\\d:]+) ?(?:午前|上午|(?i:a\\. ?m\\.|vorm\\.))$", "$1$2 AM")
                .replaceFirst("(?:午後|下午) ?([\\d:]+)$|([\\d:]+) ?(?:午後|下午|(?i:p\\. ?m\\.|nachm\\.))$", "$1$2 PM");
        Matcher date = YEAR_FIRST.matcher(text);
        if (date.matches()) {
            return iso(number(date, 1), number(date, 3), number(date, 4), date.group(5));
        }
        if (date.usePattern(DAY_AND_NAME).matches()) {
            int year = number(date, 3);
            return iso(
                    year < 70 ? 2000 + year : year < 100 ? 1900 + year : year,
                    month(date.group(2)),
                    number(date, 1),
                    date.group(4));
        }
        if (date.usePattern(NAME_AND_DAY).matches()) {
            return iso(number(date, 3), month(date.group(1)), number(date, 2), date.group(4));
        }
        if (!date.usePattern(NUMBERS).matches()) {
            return text;
        }
        Order order = orderOf(date) != Order.UNKNOWN ? orderOf(date) : ofColumn;
        if (order == Order.UNKNOWN && number(date, 1) != number(date, 3)) {
            throw refusal(
                    given,
                    "could have its day or its month first, and no other date settles that. Write it as 2026-12-31.");
        }
        return iso(
                number(date, 4),
                number(date, order == Order.DAY_FIRST ? 3 : 1),
                number(date, order == Order.DAY_FIRST ? 1 : 3),
                date.group(5));
    }

    private static String iso(int year, int month, int day, @Nullable String time) {
        LocalDate date = LocalDate.of(year, month, day);
        Matcher clock = CLOCK.matcher(requireNonNullElse(time, "0:00"));
        if (!clock.matches() || (clock.group(3) != null && number(clock, 1) > 12)) {
            throw new DateTimeException("not a time of day");
        }
        int hour = clock.group(3) == null
                ? number(clock, 1)
                : number(clock, 1) % 12 + (clock.group(3).equalsIgnoreCase("pm") ? 12 : 0);
        return date + "T" + (hour < 10 ? "0" : "") + hour + clock.group(2)
                + clock.group(4)
                        .replace(" ", "")
                        .replaceFirst("(?i)^(GMT|UTC)$", "Z")
                        .replaceFirst("(?i)^(GMT|UTC)", "");
    }

    private static int number(Matcher matcher, int group) {
        return Integer.parseInt(matcher.group(group));
    }

    /** Returns 0, which no date has, for a word that begins no month's name. */
    private static int month(String name) {
        String word = name.toLowerCase(Locale.ROOT).replace("mrz", "mär");
        if (word.matches("\\d+月")) {
            return Integer.parseInt(word.replace("月", ""));
        }
        return LANGUAGES.stream()
                .filter(language -> word.length() > 2 || word.endsWith("月"))
                .flatMap(language -> Arrays.stream(Month.values())
                        .filter(month -> month.getDisplayName(TextStyle.FULL, language)
                                .toLowerCase(Locale.ROOT)
                                .startsWith(word)))
                .findFirst()
                .map(Month::getValue)
                .orElse(0);
    }

    private static Refusal refusal(String text, String why) {
        return new Refusal(Refusal.Reason.INVALID_FILE, "\"" + Text.cut(text, 60) + "\" " + why);
    }
}

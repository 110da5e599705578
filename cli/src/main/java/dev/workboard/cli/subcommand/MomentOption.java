package dev.workboard.cli.subcommand;

import static java.util.Objects.requireNonNull;

import dev.workboard.client.CommandFailure;
import dev.workboard.domain.Refusal;
import dev.workboard.maintenance.importing.DateParser;
import dev.workboard.query.history.PointInTime;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Reads the value of an option such as {@code --at} or {@code --since}, which names a moment in the log. */
public final class MomentOption {
    public static final String FORMS = "a position, an ISO time or date, or an age such as 90s, 15m, 2h, 3d or 1w.";

    private static final Pattern AGE = Pattern.compile("(\\d{1,6})([smhdw])");
    private static final Map<String, Duration> UNITS = Map.of(
            "s",
            Duration.ofSeconds(1),
            "m",
            Duration.ofMinutes(1),
            "h",
            Duration.ofHours(1),
            "d",
            Duration.ofDays(1),
            "w",
            Duration.ofDays(7));

    private MomentOption() {}

    public static PointInTime parse(@Nullable String text) {
        if (text == null) {
            return PointInTime.NOW;
        }
        if (text.matches("\\d{1,11}")) {
            return new PointInTime(Long.valueOf(text), null);
        }
        Matcher age = AGE.matcher(text);
        try {
            return new PointInTime(
                    null,
                    age.matches()
                            ? System.currentTimeMillis()
                                    - requireNonNull(UNITS.get(age.group(2)))
                                            .multipliedBy(Long.parseLong(age.group(1)))
                                            .toMillis()
                            : DateParser.parse(text));
        } catch (Refusal e) {
            throw new CommandFailure("\"" + text + "\" is not " + FORMS, e);
        }
    }

    /** Adds the moment to a call's params. */
    public static ObjectNode at(String text, ObjectNode params) {
        PointInTime moment = parse(text);
        return params.put("atPosition", moment.position()).put("atTime", moment.time());
    }
}

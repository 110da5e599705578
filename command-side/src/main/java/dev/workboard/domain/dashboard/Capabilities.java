package dev.workboard.domain.dashboard;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Retained;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a widget asks to reach. Both lists are sorted. */
public record Capabilities(
        @Retained List<String> netOrigins, @Retained List<String> tools) {
    public static final Capabilities NONE = new Capabilities(List.of(), List.of());

    /** Matches exactly one HTTPS origin. Any other text could mean several in a content security policy. */
    private static final Pattern ORIGIN = Pattern.compile(
            "(https://(?:[a-z0-9-]{1,63}(?:\\.[a-z0-9-]{1,63}){0,20}|\\[[0-9a-f:]{2,39}]))(?::([1-9][0-9]{0,4}))?/?");

    public Capabilities {
        netOrigins = netOrigins.stream().distinct().sorted().toList();
        tools = tools.stream().distinct().sorted().toList();
    }

    /** The origin in its one spelling, if the text is an HTTPS origin and no more. */
    public static Optional<String> origin(String text) {
        Matcher origin = ORIGIN.matcher(text.toLowerCase(Locale.ROOT));
        if (!origin.matches()) {
            return Optional.empty();
        }
        int port = Integer.parseInt(requireNonNullElse(origin.group(2), "443"));
        return port > 65535 ? Optional.empty() : Optional.of(origin.group(1) + (port == 443 ? "" : ":" + port));
    }

    public boolean within(Capabilities wider) {
        return wider.netOrigins.containsAll(netOrigins) && wider.tools.containsAll(tools);
    }
}

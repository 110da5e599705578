package dev.workboard.node.config;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A host, or with {@code *.} before it all hosts below a domain.
 *
 * @param host is in lower case, and an IPv6 address is in brackets
 * @param port is {@link #EVERY_PORT} if none was named
 */
public record HostPattern(String host, int port) {
    public static final int EVERY_PORT = -1;

    private static final Pattern FORM =
            Pattern.compile("((?:\\*\\.)?[\\w-]+(?:\\.[\\w-]+)*|\\[[0-9a-fA-F:.]+])(?::(\\d{1,5}))?");
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[[0:]+:1]");
    private static final Set<String> LOCALHOST = Set.of("localhost", "127.0.0.1", "[::1]");

    public HostPattern {
        host = host.toLowerCase(Locale.ROOT);
    }

    public static HostPattern parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches() || (parts.group(2) != null && Integer.parseInt(parts.group(2)) > 65_535)) {
            throw new IllegalArgumentException(
                    "a host looks like example.com, *.example.com or localhost:5432, and not like \"" + text + "\"");
        }
        return new HostPattern(parts.group(1), parts.group(2) == null ? EVERY_PORT : Integer.parseInt(parts.group(2)));
    }

    /** Whether it includes one host and port. The three usual names of this machine count as one. */
    public boolean includes(HostPattern one) {
        return (port == EVERY_PORT || port == one.port)
                && (host.equals(one.host)
                        || (host.startsWith("*.") && one.host.endsWith(host.substring(1)))
                        || (isLocalhost() && one.isLocalhost()));
    }

    public boolean isLoopback() {
        return LOOPBACK.matcher(host).matches();
    }

    public boolean isLocalhost() {
        return LOCALHOST.contains(host);
    }

    @Override
    public String toString() {
        return port == EVERY_PORT ? host : host + ":" + port;
    }
}

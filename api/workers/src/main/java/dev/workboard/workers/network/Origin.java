package dev.workboard.workers.network;

import dev.workboard.node.config.HostPattern;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A host and port, and whether it is spoken to in TLS. */
public record Origin(boolean secure, HostPattern address) {
    private static final Pattern IN_TEXT =
            Pattern.compile("(?i)\\bhttp(s?)://(?:[^\\s/\"'<>]*@)?([\\w.-]+|\\[[0-9a-f:.]+])(?::(\\d{1,5}))?");

    /** Returns the origin of each web address in a text. */
    public static Stream<Origin> allIn(String text) {
        return IN_TEXT.matcher(text)
                .results()
                .map(url -> of(
                        !url.group(1).isEmpty(),
                        url.group(2),
                        url.group(3) == null ? -1 : Integer.parseInt(url.group(3))));
    }

    /** A port below 1 stands for the scheme's own. */
    static Origin of(boolean secure, String host, int port) {
        return new Origin(secure, new HostPattern(host, port > 0 ? port : secure ? 443 : 80));
    }

    boolean includes(Origin other) {
        return secure == other.secure && address.includes(other.address);
    }
}

package dev.workboard.domain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The protocol's rules for text. Lengths are UTF-16 units. */
public final class Text {
    private Text() {}

    /** Trims what JavaScript trims, which includes U+00A0 and U+FEFF. Blank text counts as not given. */
    public static @Nullable String trimToNull(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (end > start && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return start == end ? null : text.substring(start, end);
    }

    private static boolean isSpace(char c) {
        return (c >= '\t' && c <= '\r') || c == 0xFEFF || Character.isSpaceChar(c);
    }

    /** Shortens text to {@code limit} units, the last of them an ellipsis, without splitting a surrogate pair. */
    public static String cut(String text, int limit) {
        if (text.length() <= limit) {
            return text;
        }
        int end = Character.isHighSurrogate(text.charAt(limit - 2)) ? limit - 2 : limit - 1;
        return text.substring(0, end) + "…";
    }

    /** Lists the first of some names, and says how many more there are. */
    public static String some(List<String> names, int limit) {
        return String.join(", ", names.subList(0, Math.min(limit, names.size())))
                + (names.size() > limit ? " and " + (names.size() - limit) + " more" : "");
    }

    /** Whether the text has no half of a surrogate pair. UTF-8 turns every such half into a question mark. */
    public static boolean isWellFormed(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return text.codePoints().noneMatch(point -> Character.getType(point) == Character.SURROGATE);
            }
        }
        return true;
    }

    /** Refuses a key that a database would take for another. */
    public static void requireWellFormed(String key) {
        if (!isWellFormed(key)) {
            throw Refusal.invalid("An id, key or name cannot hold half of a surrogate pair.");
        }
    }

    /** Bytes to hash, which differ whenever the texts do: UTF-8, or else a byte that UTF-8 never has and then the UTF-16 units. */
    public static byte[] distinctBytes(String text) {
        if (isWellFormed(text)) {
            return text.getBytes(UTF_8);
        }
        ByteBuffer bytes = ByteBuffer.allocate(1 + 2 * text.length()).put((byte) 0xFF);
        text.chars().forEach(unit -> bytes.putChar((char) unit));
        return bytes.array();
    }

    /** How an enum constant is spelled on the wire and in the log. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}

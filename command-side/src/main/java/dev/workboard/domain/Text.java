package dev.workboard.domain;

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

    /** How an enum constant is spelled on the wire and in the log. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}

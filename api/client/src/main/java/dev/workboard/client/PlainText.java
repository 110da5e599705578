package dev.workboard.client;

import dev.workboard.domain.Text;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes text from users safe to print, so that it cannot move the cursor or restyle a terminal. */
public final class PlainText {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069&&[^\\n\\t]]");

    private PlainText() {}

    public static String withoutControls(String text) {
        return CONTROL.matcher(text.replace("\r\n", "\n")).replaceAll("\uFFFD");
    }

    public static String oneLine(String text) {
        return withoutControls(text).replace('\n', ' ').replace('\t', ' ');
    }

    /** Returns the start of a card's id or of a commit, which the commands take in place of the whole. */
    public static String shortId(String id) {
        return id.substring(0, Math.min(8, id.length()));
    }

    /** Returns a constant's word on the wire. A constant that only a newer server knows has been read as null. */
    public static String word(@Nullable Enum<?> constant) {
        return constant == null ? "unknown" : Text.word(constant);
    }
}

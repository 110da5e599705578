package dev.workboard.domain.redaction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import java.io.IOException;
import java.io.InputStream;

/** A secret that is to be erased wherever it occurs. It is compared exactly, case included. */
public final class LeakedText {
    /** What stands in the place of erased text. */
    public static final String REDACTED = "[redacted]";

    /** Anything shorter would be found all over the log by chance. */
    public static final int SHORTEST = 6;

    /** A copy that was cut short, and so ends in an ellipsis, is erased if it kept at least this much of the secret. */
    private static final int SHORTEST_CUT = 8;

    private static final int PIECE_BYTES = 1 << 20;

    private final String text;

    /** The first characters, as JSON spells them, and as JSON within JSON does. */
    private final String start;

    private final String escapedStart;

    public LeakedText(String text) {
        if (text.length() < SHORTEST || REDACTED.contains(text)) {
            throw Refusal.invalid(
                    "text",
                    "The text to erase must have at least " + SHORTEST + " characters, and be no part of " + REDACTED
                            + ".");
        }
        this.text = text;
        start = escaped(
                text.substring(0, Character.isHighSurrogate(text.charAt(SHORTEST - 1)) ? SHORTEST - 1 : SHORTEST));
        escapedStart = escaped(start);
    }

    public String text() {
        return text;
    }

    /** Replaces each copy in the value. A value that is itself a JSON object is replaced whole, so that no broken JSON is left. */
    public String eraseFrom(String value) {
        if (value.startsWith("{\"") && (value.contains(text) || value.contains(escaped(text)))) {
            return REDACTED;
        }
        String erased = value.replace(text, REDACTED);
        if (erased.endsWith("…")) {
            int end = erased.length() - 1;
            for (int kept = Math.min(end, text.length() - 1); kept >= SHORTEST_CUT; kept--) {
                if (erased.regionMatches(end - kept, text, 0, kept)) {
                    return erased.substring(0, end - kept) + REDACTED + "…";
                }
            }
        }
        return erased;
    }

    /** A quick test that passes all JSON in which {@link #eraseFrom} would change a value, and little else. */
    public boolean mayBeInJson(String json) {
        return json.contains(start) || json.contains(escapedStart);
    }

    public boolean isInJson(String json) {
        return json.contains(escaped(text));
    }

    public boolean isIn(byte[] content) {
        return new String(content, ISO_8859_1).contains(bytewise());
    }

    /** Searches the next bytes of a stream a piece at a time, also for the text as JSON spells it. */
    public boolean isIn(InputStream content, long length) throws IOException {
        String inJson = new String(escaped(text).getBytes(UTF_8), ISO_8859_1);
        String window = "";
        for (long left = length; left > 0; left -= PIECE_BYTES) {
            window = window.substring(Math.max(0, window.length() - inJson.length()))
                    + new String(content.readNBytes((int) Math.min(left, PIECE_BYTES)), ISO_8859_1);
            if (window.contains(bytewise()) || window.contains(inJson)) {
                return true;
            }
        }
        return false;
    }

    /** Overwrites each copy with as many asterisks as it has bytes, and returns whether there was any. */
    public boolean maskIn(byte[] content) {
        String masked = new String(content, ISO_8859_1)
                .replace(bytewise(), "*".repeat(bytewise().length()));
        boolean found = isIn(content);
        System.arraycopy(masked.getBytes(ISO_8859_1), 0, content, 0, content.length);
        return found;
    }

    /** The text's UTF-8 with one character for each byte, which lets {@link String} search bytes. */
    private String bytewise() {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    private static String escaped(String text) {
        String json = new String(Json.MAPPER.writeValueAsBytes(text), UTF_8);
        return json.substring(1, json.length() - 1);
    }

    @Override
    public String toString() {
        return REDACTED;
    }
}

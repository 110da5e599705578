package dev.workboard.domain.board;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Retained;
import dev.workboard.domain.Text;
import java.util.Locale;
import java.util.regex.Pattern;

/** A board's name in lower case. */
public record BoardId(@JsonValue @Retained String value) implements Comparable<BoardId> {
    private static final Pattern FORM = Pattern.compile("[a-z0-9][a-z0-9._-]{0,79}");
    public static final BoardId DEFAULT = new BoardId("default");

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public BoardId {}

    public static BoardId parse(String text) {
        String id = text.toLowerCase(Locale.ROOT);
        if (!FORM.matcher(id).matches()) {
            throw Refusal.invalid(
                    "\"" + Text.cut(text, 100) + "\" is not a board id. Use up to 80 ASCII letters, digits,"
                            + " dots, dashes and underscores, starting with a letter or digit.");
        }
        return new BoardId(id);
    }

    /** The default board comes first, then the others by id. */
    @Override
    public int compareTo(BoardId other) {
        int defaultFirst = Boolean.compare(other.equals(DEFAULT), equals(DEFAULT));
        return defaultFirst != 0 ? defaultFirst : value.compareTo(other.value);
    }

    @Override
    public String toString() {
        return value;
    }
}

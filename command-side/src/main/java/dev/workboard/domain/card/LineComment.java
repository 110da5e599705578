package dev.workboard.domain.card;

import dev.workboard.domain.FreeText;

/**
 * What a reviewer has said about one line of a round's change.
 *
 * @param line counts from 1 in the file as the round has it, or on the old side as its base has it. It is 0 for the whole file.
 */
public record LineComment(
        @FreeText String path,
        long line,
        Side side,
        @FreeText String body) {
    public static final int MOST = 100;
    public static final int LONGEST = 4000;

    public enum Side {
        NEW,
        OLD
    }

    /** Names the line, as in {@code src/app.js:12}. */
    public String place() {
        return path + (line == 0 ? "" : ":" + line) + (side == Side.OLD ? " (a line that was removed)" : "");
    }
}

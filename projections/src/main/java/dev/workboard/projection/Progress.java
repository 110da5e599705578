package dev.workboard.projection;

import dev.workboard.sql.Sql;

/**
 * How much of the log the views show.
 *
 * @param cardsRevision the position of the latest write that a list of cards shows
 * @param boardsRevision the position of the latest write of a board, pins included
 */
public record Progress(long position, long cardsRevision, long boardsRevision) {
    static final Progress NONE = new Progress(0, 0, 0);

    public static Progress read(Sql views) {
        return views.first(
                        "SELECT position, cards_revision, boards_revision FROM progress",
                        row -> new Progress(row.getLong(1), row.getLong(2), row.getLong(3)))
                .orElseThrow();
    }
}

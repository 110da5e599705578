package dev.workboard.projection;

import dev.workboard.sql.Sql;

/**
 * How much of the log the views show.
 *
 * @param cardsRevision the position of the latest write of a card or a board
 */
public record Progress(long position, long cardsRevision) {
    public static Progress read(Sql views) {
        return views.first(
                        "SELECT position, cards_revision FROM progress",
                        row -> new Progress(row.getLong(1), row.getLong(2)))
                .orElseThrow();
    }
}

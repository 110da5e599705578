package dev.workboard.projection;

import dev.workboard.domain.agent.AgentHealth;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardEvent;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.redaction.EventRedacted;
import dev.workboard.domain.repository.RepositoryState;
import dev.workboard.log.Write;
import dev.workboard.sql.Sql;

/**
 * How much of the log the views show.
 *
 * @param cardsRevision the position of the latest write that a list of cards shows
 * @param boardsRevision the position of the latest write of a board, pins included
 */
public record Progress(long position, long cardsRevision, long boardsRevision) {
    static final Progress NONE = new Progress(0, 0, 0);

    /** Returns the progress once a write's call is shown too. */
    public Progress after(Write write) {
        String changed = write.events().get(0) instanceof EventRedacted redacted ? redacted.stream() : write.stream();
        boolean listed = Card.STREAM.owns(changed)
                || AgentHealth.STREAM.owns(changed)
                || RepositoryState.STREAM.owns(changed)
                || (Board.STREAM.owns(changed) && !(write.events().get(0) instanceof BoardEvent.Pinning));
        return new Progress(
                write.callEnd(),
                listed ? write.callEnd() : cardsRevision,
                Board.STREAM.owns(changed) ? write.callEnd() : boardsRevision);
    }

    public static Progress read(Sql views) {
        return views.first(
                        "SELECT position, cards_revision, boards_revision FROM progress",
                        row -> new Progress(row.getLong(1), row.getLong(2), row.getLong(3)))
                .orElseThrow();
    }
}

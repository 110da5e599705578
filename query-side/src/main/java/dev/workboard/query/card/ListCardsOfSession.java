package dev.workboard.query.card;

import dev.workboard.domain.Json;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.projection.Progress;
import dev.workboard.query.Lookup;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.Query;
import dev.workboard.query.Where;
import dev.workboard.query.board.BoardSummary;
import dev.workboard.query.board.ListBoards;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The list of the cards that are linked to one session. Such a list is short, so it is not cached. */
public record ListCardsOfSession(
        String sessionKey,
        @Nullable BoardId board,
        String epoch,
        @Nullable Revision since) implements Query<PreparedJson> {
    private record Rest(List<BoardSummary> boards, List<Status> statuses, Revision revision) {}

    @Override
    public PreparedJson run(Lookup views) {
        Revision revision = new Revision(epoch, Progress.read(views.sql()).cardsRevision(), board, sessionKey);
        if (revision.equals(since)) {
            return PreparedJson.unchanged(revision);
        }
        Where where = new Where()
                .and("session = ?", sessionKey)
                .and("+board = ?", board); // the plus keeps SQLite off the board's index
        return PreparedJson.listing(
                "cards",
                views.sql()
                        .list(
                                "SELECT id FROM cards" + where + "ORDER BY status, position, number",
                                row -> new CardId(row.getString(1)),
                                where.arguments()),
                id -> Json.MAPPER.writeValueAsBytes(CardView.of(views.card(id))),
                () -> new Rest(new ListBoards().run(views), List.of(Status.values()), revision));
    }
}

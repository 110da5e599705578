package dev.workboard.query.gate;

import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.rule.Gate;
import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.ArrayList;
import java.util.List;

/** Lists some of the cards for which their boards' reviewers should be started, the longest-waiting first. */
public record ListAwaitingReviewer() implements Query<List<CardId>> {
    private static final int PER_BOARD = 8;

    @Override
    public List<CardId> run(Lookup views) {
        List<CardId> found = new ArrayList<>();
        for (String board : views.sql()
                .list("SELECT DISTINCT board FROM changes WHERE state = 'in_review'", row -> row.getString(1))) {
            Policy policy = Policy.of(StateTable.BOARDS.find(views.sql(), board).orElse(null));
            if (policy != null && policy.reviewer() != null) {
                views
                        .sql()
                        .list(
                                "SELECT card FROM changes WHERE state = 'in_review' AND board = ? ORDER BY since, number",
                                row -> new CardId(row.getString(1)),
                                board)
                        .stream()
                        .filter(id -> Gate.awaitsReviewer(views.card(id), policy))
                        .limit(PER_BOARD)
                        .forEach(found::add);
            }
        }
        return found;
    }
}

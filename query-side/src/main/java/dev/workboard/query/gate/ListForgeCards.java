package dev.workboard.query.gate;

import dev.workboard.domain.card.Card;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;

/** Lists the cards that a repository's forge is watched for: those with a pull request or an issue there, and those that wait for a pull request. */
public record ListForgeCards(String repository) implements Query<ListForgeCards.Watched> {
    private static final int MOST = 2000;
    private static final int MOST_ORPHANS = 200;

    /** {@code orphans} are the branches of the cards that were last deleted while their pull requests were open. */
    public record Watched(List<Card> cards, List<String> orphans) {}

    @Override
    public Watched run(Lookup views) {
        return new Watched(
                views.cards("""
                        SELECT card FROM (
                          SELECT card, since AS place FROM changes WHERE repository = ? AND state IN ('in_review', 'landing')
                          UNION ALL SELECT card, NULL FROM forge_cards WHERE repository = ?)
                        GROUP BY card ORDER BY min(place) NULLS LAST LIMIT ?""", repository, repository, MOST),
                views.sql()
                        .list(
                                "SELECT branch FROM orphaned_branches WHERE repository = ? ORDER BY position DESC LIMIT ?",
                                row -> row.getString(1),
                                repository,
                                MOST_ORPHANS));
    }
}

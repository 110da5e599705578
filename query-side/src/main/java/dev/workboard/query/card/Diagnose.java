package dev.workboard.query.card;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;
import java.util.function.Function;

/** The findings of all cards, computed afresh. */
public record Diagnose() implements Query<Diagnose.Report> {

    public record Flagged(CardView card, List<FindingView> diagnostics) {}

    /** The cards that have findings. {@code count} is the number of findings, not of cards. */
    public record Report(List<Flagged> diagnostics, int count) {
        static Report of(List<Card> cards, Function<Card, List<FindingView>> findings) {
            List<Flagged> flagged = cards.stream()
                    .map(card -> new Flagged(CardView.of(card), findings.apply(card)))
                    .filter(entry -> !entry.diagnostics.isEmpty())
                    .toList();
            return new Report(
                    flagged,
                    flagged.stream().mapToInt(entry -> entry.diagnostics.size()).sum());
        }

        public static Report ofStored(List<Card> cards) {
            return of(cards, card -> FindingView.of(card.records().diagnostics()));
        }
    }

    /** The cards that have a finding now, or a stored one. */
    public static List<CardId> candidates(Lookup views) {
        return views.sql()
                .list("SELECT id FROM cards WHERE finding_after < ?", row -> new CardId(row.getString(1)), views.now());
    }

    @Override
    public Report run(Lookup views) {
        return Report.of(
                candidates(views).stream().map(views::card).sorted(Card.ORDER).toList(),
                card -> FindingView.fresh(card, views.now()));
    }
}

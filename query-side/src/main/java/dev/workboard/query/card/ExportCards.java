package dev.workboard.query.card;

import dev.workboard.domain.card.Card;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;

/** All cards, and the records of all their attachments. */
public record ExportCards() implements Query<ExportCards.Export> {
    public record Export(List<CardView> cards, List<AttachmentView> attachments, long exportedAt) {}

    @Override
    public Export run(Lookup views) {
        List<Card> cards = views.cards("SELECT id FROM cards ORDER BY status, position, number");
        return new Export(
                CardView.of(cards),
                cards.stream()
                        .flatMap(card -> card.records().attachments().stream())
                        .map(AttachmentView::of)
                        .toList(),
                views.now());
    }
}

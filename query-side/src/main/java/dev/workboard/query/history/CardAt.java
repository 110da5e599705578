package dev.workboard.query.history;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.Optional;

/** A card as it was at some moment. */
public record CardAt(CardId id, PointInTime moment) implements Query<Card> {
    @Override
    public Card run(Lookup views) {
        long position = moment.in(views);
        String stream = Card.STREAM.stream(id.value());
        Card card = moment.equals(PointInTime.NOW)
                ? views.findCard(id).orElse(null)
                : views.logOf(id)
                        .read(log -> Optional.ofNullable(log.stateAt(Card.STREAM, stream, position)))
                        .orElse(null);
        if (card != null) {
            return card;
        }
        long created = views.logOf(id)
                .read(log -> log.first(stream))
                .orElseThrow(() -> Refusal.notFound(Refusal.Reason.CARD_NOT_FOUND, "card", id))
                .envelope()
                .position();
        throw new Refusal(
                Refusal.Reason.CARD_NOT_FOUND,
                created > position
                        ? "The card " + id + " did not exist yet: it begins at position " + created + "."
                        : "The card " + id + " had been deleted by position " + position
                                + ". Its history says when; read it at an earlier position.");
    }
}

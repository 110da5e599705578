package dev.workboard.query.history;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.PlanEvent;
import dev.workboard.domain.card.Status;
import dev.workboard.projection.Tokenizer;
import dev.workboard.query.Lookup;
import org.jspecify.annotations.Nullable;

/**
 * What a feed asks of its events apart from their envelopes.
 *
 * @param heartbeats whether renewals of claims are included
 * @param toStatus only events that put a card into this status
 * @param text only events of cards, deleted ones too, whose title, notes or labels hold these words
 * @param withTitles whether each event of a card is given its latest title
 */
public record CardFilter(
        boolean heartbeats,
        @Nullable Status toStatus,
        @Nullable String text,
        boolean withTitles) {
    public static final CardFilter NONE = new CardFilter(true, null, null, false);

    /** Whether a row of this type can pass, which spares reading the payloads of the others. */
    boolean mayPass(String type) {
        return (heartbeats || !type.equals("ClaimRenewed"))
                && (toStatus == null || type.equals("CardMoved") || type.equals("CardCreated"));
    }

    boolean passes(DomainEvent event) {
        return toStatus == null
                || (event instanceof PlanEvent.CardMoved moved && moved.to() == toStatus && moved.from() != toStatus)
                || (event instanceof PlanEvent.CardCreated created && created.status() == toStatus);
    }

    boolean passesText(EventView.StreamView stream, Lookup views) {
        return text == null || views.sql().number("""
            SELECT count(*) FROM (SELECT words FROM search_parts WHERE card = ? AND part = '' UNION ALL SELECT words FROM deleted_cards WHERE id = ?)
            WHERE instr(words, ?)""", stream.id(), stream.id(), Tokenizer.of(text)) > 0;
    }

    EventView decorate(EventView event, Lookup views) {
        if (!withTitles || !event.stream().type().equals(Card.STREAM.name())) {
            return event;
        }
        return event.titled(views.latestTitle(new CardId(event.stream().id())).orElse(null));
    }
}

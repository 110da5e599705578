package dev.workboard.query.history;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.redaction.EventRedacted;
import dev.workboard.log.Entry;
import dev.workboard.log.EntryPage;
import dev.workboard.log.LogTables;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A page of a card's events, oldest first, whether or not it still exists.
 *
 * @param withChanges also what each write changed, which costs a replay of the card up to the page
 */
public record CardHistory(CardId id, long afterPosition, int limit, boolean withChanges)
        implements Query<CardHistory.Page> {
    public record Page(List<EventView> events, boolean hasMore) {}

    @Override
    public Page run(Lookup views) {
        return views.logOf(id).read(log -> {
            String stream = Card.STREAM.stream(id.value());
            EntryPage page = log.page(stream, afterPosition, limit + 1);
            List<Entry> entries = page.entries();
            if (entries.isEmpty() && log.first(stream).isEmpty()) {
                throw Refusal.notFound(Refusal.Reason.CARD_NOT_FOUND, "card", id);
            }
            Map<Long, List<Changes.FieldChange>> changes = withChanges && !entries.isEmpty()
                    ? changes(
                            log,
                            stream,
                            entries.get(entries.size() - 1).envelope().position())
                    : Map.of();
            return new Page(
                    entries.stream()
                            .limit(limit)
                            .map(new PublishedEvents(log)::of)
                            .map(event -> event.with(changes.get(event.position()))
                                    .redactedBy(redaction(log, event.position())))
                            .toList(),
                    entries.size() > limit || page.cut());
        });
    }

    private static EventView.@Nullable Redaction redaction(LogTables log, long position) {
        return log.first(EventRedacted.STREAM.stream(Long.toString(position)))
                .map(entry -> new EventView.Redaction(
                        entry.envelope().position(),
                        entry.envelope().at(),
                        entry.envelope().actor(),
                        ((EventRedacted) entry.event()).reason()))
                .orElse(null);
    }

    private Map<Long, List<Changes.FieldChange>> changes(LogTables log, String stream, long upTo) {
        Map<Long, List<Changes.FieldChange>> changes = new HashMap<>();
        AtomicReference<Card> card = new AtomicReference<>();
        log.eachWrite(stream, 0, upTo, write -> {
            Card before = card.getAndUpdate(old -> Card.STREAM.apply(stream, old, write.events(), write.at()));
            if (write.position() > afterPosition) {
                changes.put(write.position(), Changes.between(before, card.get()));
            }
        });
        return changes;
    }
}

package dev.workboard.query.history;

import dev.workboard.domain.Footprint;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.usage.DailyUsage;
import dev.workboard.log.EntryPage;
import dev.workboard.log.Envelope;
import dev.workboard.log.LogTables;
import dev.workboard.projection.Progress;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The log as a feed. A page looks at a bounded number of events, so a narrow filter may give few or none and still have
 * more; its {@code position} is where to go on from.
 *
 * @param board the board's own events, and those of cards while they were on it
 * @param types empty for all
 */
public record ReadEvents(
        long afterPosition,
        int limit,
        @Nullable BoardId board,
        @Nullable String streamType,
        @Nullable String streamId,
        @Nullable String actorId,
        List<String> types,
        @Nullable Long fromTime,
        @Nullable Long toTime,
        CardFilter cards)
        implements Query<ReadEvents.Page> {
    private static final int LOOKED_AT = 100_000;

    /** A page ends before its limit once its events hold this much memory. */
    private static final int PAGE_BYTES = 2 * EntryPage.BYTES;

    public record Page(List<EventView> events, boolean hasMore, long position) {}

    public ReadEvents after(long position) {
        return new ReadEvents(position, limit, board, streamType, streamId, actorId, types, fromTime, toTime, cards);
    }

    @Override
    public Page run(Lookup views) {
        long head = Progress.read(views.sql()).position();
        return views.unfilteredLog().read(log -> {
            long start = start(log, head);
            long end = end(log, head);
            List<EventView> events = new ArrayList<>();
            long bytes = 0;
            long position = start;
            while (position < end && position - start < LOOKED_AT) {
                long upTo = Math.min(end, position + Math.max(limit + 1, 256));
                for (Envelope row : log.envelopes(position, upTo)) {
                    Optional<EventView> event = published(row, log, views);
                    if (event.isPresent()) {
                        if (events.size() == limit || bytes > PAGE_BYTES) {
                            return new Page(
                                    events, true, events.get(events.size() - 1).position());
                        }
                        events.add(event.get());
                        bytes += Footprint.of(event.get());
                    }
                }
                position = upTo;
            }
            return new Page(events, position < end, position);
        });
    }

    /** The same feed from its other end: the events before a position, the newest first. */
    public Query<Page> backFrom(long beforePosition) {
        return views -> views.unfilteredLog().read(log -> {
            long head = Progress.read(views.sql()).position();
            long first = start(log, head);
            long from = Math.min(beforePosition - 1, end(log, head));
            List<EventView> events = new ArrayList<>();
            long bytes = 0;
            long position = from;
            while (position > first && from - position < LOOKED_AT) {
                long downTo = Math.max(first, position - Math.max(limit + 1, 256));
                List<Envelope> rows = new ArrayList<>(log.envelopes(downTo, position));
                Collections.reverse(rows);
                for (Envelope row : rows) {
                    Optional<EventView> event = published(row, log, views);
                    if (event.isPresent()) {
                        if (events.size() == limit || bytes > PAGE_BYTES) {
                            return new Page(
                                    events, true, events.get(events.size() - 1).position());
                        }
                        events.add(event.get());
                        bytes += Footprint.of(event.get());
                    }
                }
                position = downTo;
            }
            return new Page(events, position > first, position + 1);
        });
    }

    private long start(LogTables log, long head) {
        return Math.max(afterPosition, fromTime == null ? 0 : Math.min(head, log.positionAt(fromTime - 1)));
    }

    private long end(LogTables log, long head) {
        return toTime == null ? head : Math.min(head, log.positionAt(toTime));
    }

    /** The row's event, if it passes the filters. */
    private Optional<EventView> published(Envelope row, LogTables log, Lookup views) {
        return matches(row, views)
                ? log.at(row.position())
                        .filter(entry -> cards.passes(entry.event()))
                        .flatMap(entry -> new PublishedEvents(log).of(entry, types))
                        .map(event -> cards.decorate(event, views))
                : Optional.empty();
    }

    private boolean matches(Envelope row, Lookup views) {
        EventView.StreamView stream = EventView.StreamView.of(row.stream());
        return PublishedEvents.mayPass(row.type(), types)
                && cards.mayPass(row.type())
                && (actorId == null || actorId.equals(row.actor().id()))
                && (streamType == null || streamType.equals(stream.type()))
                && (streamId == null || streamId.equals(stream.id()))
                && (board == null || isOn(board, row, stream.id(), views))
                && isKnown(row, stream.id(), views)
                && cards.passesText(stream, views);
    }

    /** A limited key gets the events of its cards, and those of its boards themselves. */
    private static boolean isKnown(Envelope row, String id, Lookup views) {
        List<String> own = views.boards().only();
        return own == null
                || (Card.STREAM.owns(row.stream())
                        ? views.knows(new CardId(id))
                        : own.stream().anyMatch(board -> isOn(new BoardId(board), row, id, views)));
    }

    /** The write with which a card changes boards belongs to both. */
    private static boolean isOn(BoardId board, Envelope row, String id, Lookup views) {
        if (!Card.STREAM.owns(row.stream())) {
            return (Board.STREAM.owns(row.stream()) && id.equals(board.value()))
                    || (DailyUsage.STREAM.owns(row.stream()) && id.startsWith(board.value() + "/"));
        }
        return views.sql().number("""
                SELECT count(*) FROM card_boards
                WHERE card = ? AND position <= ? AND board = ? AND coalesce(last_position >= ?, TRUE)""", id, row.position(), board.value(), row.position()) > 0;
    }
}

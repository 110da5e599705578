package dev.workboard.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Actor;
import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Json;
import dev.workboard.domain.StreamType;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.WorkEvent;
import dev.workboard.sql.Sql;
import dev.workboard.sql.StorageException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the log's tables through one connection. */
public final class LogTables {
    static final String ENVELOPE =
            "position, stream, sequence, at, ends, type, version, actor_type, actor_id, actor_key";
    static final String SELECT = "SELECT " + ENVELOPE + ", payload FROM events ";
    private static final String SELECT_ROW = "SELECT " + ENVELOPE + ", payload, salt, digest, hash FROM events ";

    private static final Map<String, Actor.Type> ACTOR_TYPES =
            Arrays.stream(Actor.Type.values()).collect(Collectors.toMap(Text::word, type -> type));

    private final Sql sql;

    public LogTables(Sql sql) {
        this.sql = sql;
    }

    public Checkpoint head() {
        return checkpointAt(Long.MAX_VALUE);
    }

    /** The checkpoint at this position, or at the head if the log is shorter. */
    public Checkpoint checkpointAt(long position) {
        return sql.first(
                        "SELECT position, hash FROM events WHERE position <= ? ORDER BY position DESC LIMIT 1",
                        row -> new Checkpoint(row.getLong(1), HexFormat.of().formatHex(row.getBytes(2))),
                        position)
                .orElse(Checkpoint.START);
    }

    /** The position at which the call that holds this position ends, or the head if the log is shorter. */
    public long callEnd(long position) {
        return sql.first(
                        "SELECT position FROM events WHERE position >= ? AND ends = ? ORDER BY position LIMIT 1",
                        row -> row.getLong(1),
                        position,
                        Ends.CALL.code())
                .orElseGet(() -> head().position());
    }

    /**
     * The writes that follow a position: whole calls of about {@code events} events, or all that there are. Large writes end
     * the list early, even inside a call; the last write's {@code callEnd} then lies beyond it.
     */
    public List<Write> writesAfter(long position, int events) {
        List<Entry> entries = new ArrayList<>();
        EntryPage page;
        try {
            page = EntryPage.readInto(
                    entries,
                    sql,
                    SELECT + "WHERE position > ? AND position <= ? ORDER BY position",
                    position,
                    callEnd(position + events));
        } catch (StorageException.Corrupt e) {
            throw new UnreadableEvent(position + entries.size() + 1, "the file is damaged there or soon after.", e);
        }
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).envelope().position() != position + i + 1) {
                throw new UnreadableEvent(position + i + 1, "it is missing.", null);
            }
        }
        return page.cut() ? Write.of(entries, callEnd(page.last().position())) : Write.of(entries);
    }

    /** The last position whose event is from this time or before. Where the clock was once set back, it is one such position. */
    public long positionAt(long time) {
        return firstWhere(
                        1,
                        head().position() + 1,
                        position -> sql.number("SELECT at FROM events WHERE position = ?", position) > time)
                - 1;
    }

    /** How many events the stream has. */
    public long length(String stream) {
        return sql.first(
                        "SELECT sequence FROM events WHERE stream = ? ORDER BY sequence DESC LIMIT 1",
                        row -> row.getLong(1) + 1,
                        stream)
                .orElse(0L);
    }

    /** The stream's first events after a position. */
    public EntryPage page(String stream, long afterPosition, int limit) {
        long length = length(stream);
        long first = firstWhere(
                0,
                length,
                sequence ->
                        sql.number("SELECT position FROM events WHERE stream = ? AND sequence = ?", stream, sequence)
                                > afterPosition);
        return EntryPage.read(
                sql, SELECT + "WHERE stream = ? AND sequence >= ? ORDER BY sequence LIMIT ?", stream, first, limit);
    }

    /**
     * Finds by binary search the first number in {@code [from, to)} that passes the test, or else returns {@code to}.
     */
    private static long firstWhere(long from, long to, LongPredicate test) {
        if (from >= to) {
            return to;
        }
        long middle = (from + to) >>> 1;
        return test.test(middle) ? firstWhere(from, middle, test) : firstWhere(middle + 1, to, test);
    }

    /** The stream's writes up to a position, one at a time. Their {@code callEnd} is not known here, and is their own position. */
    public void eachWrite(String stream, long firstSequence, long upTo, Consumer<Write> action) {
        List<DomainEvent> events = new ArrayList<>();
        sql.each(
                SELECT + "WHERE stream = ? AND sequence >= ? AND position <= ? ORDER BY sequence",
                LogTables::entry,
                entry -> {
                    Envelope row = entry.envelope();
                    events.add(entry.event());
                    if (row.ends() != Ends.NOTHING) {
                        action.accept(new Write(
                                stream, row.at(), row.actor(), List.copyOf(events), row.position(), row.position()));
                        events.clear();
                    }
                },
                stream,
                firstSequence,
                upTo);
    }

    /** Gives the stream's events, oldest first, apart from the heartbeats that were written alone, which can be very many. */
    public void eachButBareHeartbeats(String stream, Consumer<Entry> action) {
        String query = SELECT + "WHERE stream = ? AND (type <> 'ClaimRenewed' OR ends = ?) ORDER BY sequence";
        sql.each(query, LogTables::entry, action, stream, Ends.NOTHING.code());
    }

    /**
     * Returns a card's comments since its latest claim or heartbeat, oldest first. A heartbeat's own note is not among them,
     * and the renewals that the server makes for an engine do not count as heartbeats.
     */
    public List<Entry> commentsSinceHeartbeat(String stream, int limit) {
        Deque<Entry> comments = new ArrayDeque<>();
        sql.readWhile(
                SELECT + """
            WHERE stream = ? AND (type IN ('CommentAdded', 'CardClaimed') OR (type = 'ClaimRenewed' AND actor_type <> 'system'))
            ORDER BY sequence DESC LIMIT ?""",
                row -> {
                    Entry entry = entry(row);
                    boolean isComment = entry.envelope().type().equals("CommentAdded");
                    if (isComment) {
                        comments.push(entry);
                    } else if (entry.envelope().type().equals("ClaimRenewed")
                            && entry.envelope().ends() == Ends.NOTHING) {
                        comments.poll();
                    }
                    return isComment;
                },
                stream,
                limit);
        return List.copyOf(comments);
    }

    /** Returns everybody who has claimed a card other than to review it, in the order of their first claims. */
    public List<String> workersOn(String stream) {
        List<String> owners = new ArrayList<>();
        sql.each(
                SELECT + "WHERE stream = ? AND type IN ('CardClaimed', 'ReviewBegun') ORDER BY sequence",
                LogTables::entry,
                entry -> {
                    if (entry.event() instanceof WorkEvent.CardClaimed claimed) {
                        owners.add(claimed.ownerId());
                    } else {
                        owners.remove(owners.size() - 1);
                    }
                },
                stream);
        return owners.stream().distinct().toList();
    }

    /** The state that a stream had at a position, from its events alone. */
    public <S> @Nullable S stateAt(StreamType<S, ?> type, String stream, long position) {
        AtomicReference<S> state = new AtomicReference<>();
        eachWrite(stream, 0, position, write -> state.set(type.apply(stream, state.get(), write.events(), write.at())));
        return state.get();
    }

    /** Gives each row, exactly as it is stored, after one position and up to another. */
    public void eachRow(long after, long upTo, Consumer<StoredRow> action) {
        sql.each(
                SELECT_ROW + "WHERE position > ? AND position <= ? ORDER BY position",
                LogTables::storedRow,
                action,
                after,
                upTo);
    }

    public Optional<StoredRow> rowAt(long position) {
        return sql.first(SELECT_ROW + "WHERE position = ?", LogTables::storedRow, position);
    }

    /** Reads rows without their payloads, which is much quicker for a search. */
    public List<Envelope> envelopes(long after, long upTo) {
        return sql.list(
                "SELECT " + ENVELOPE + " FROM events WHERE position > ? AND position <= ? ORDER BY position",
                LogTables::envelope,
                after,
                upTo);
    }

    public Optional<Entry> at(long position) {
        return sql.first(SELECT + "WHERE position = ?", LogTables::entry, position);
    }

    /** Gives the name of each stream of a type, hopping through the index from one to the next. */
    public void eachStream(StreamType<?, ?> type, Consumer<String> action) {
        Stream.iterate(
                        streamAfter(type.stream("")),
                        found -> found.filter(type::owns).isPresent(),
                        last -> streamAfter(last.orElseThrow()))
                .forEach(found -> action.accept(found.orElseThrow()));
    }

    private Optional<String> streamAfter(String stream) {
        return sql.first(
                "SELECT stream FROM events WHERE stream > ? ORDER BY stream LIMIT 1", row -> row.getString(1), stream);
    }

    public List<String> streamsWrittenBetween(long after, long upTo) {
        return sql.list(
                "SELECT DISTINCT stream FROM events WHERE position > ? AND position <= ?",
                row -> row.getString(1),
                after,
                upTo);
    }

    /** The first positions whose payloads hold this text. It reads the whole log. */
    public List<Long> positionsHolding(String text, int limit) {
        String json = new String(Json.MAPPER.writeValueAsBytes(text), UTF_8);
        return sql.list(
                "SELECT position FROM events WHERE replace(payload, ?, '') <> payload ORDER BY position LIMIT ?",
                row -> row.getLong(1),
                json.substring(1, json.length() - 1),
                limit);
    }

    /**
     * For each of these ids, finds the actor of the stream's first event that holds it. Imported cards are left out, as
     * the importer is not their author.
     */
    public Map<String, Actor> firstActorsNaming(String stream, Set<String> ids) {
        Map<String, Actor> actors = new HashMap<>();
        sql.each(
                SELECT + "WHERE stream = ? AND type NOT IN ('ClaimRenewed', 'CardImported') ORDER BY sequence",
                row -> Map.entry(envelope(row).actor(), row.getString(11)),
                event -> Arrays.stream(event.getValue().split("\"", -1))
                        .filter(ids::contains)
                        .forEach(id -> actors.putIfAbsent(id, event.getKey())),
                stream);
        return actors;
    }

    /** The stream's events from a sequence number on. They are read a page at a time, as they are consumed. */
    public Stream<Entry> stream(String stream, long firstSequence) {
        String statement = SELECT + "WHERE stream = ? AND sequence >= ? ORDER BY sequence";
        return Stream.iterate(
                        Optional.of(EntryPage.read(sql, statement, stream, firstSequence)),
                        Optional::isPresent,
                        previous -> previous.filter(EntryPage::cut)
                                .map(page -> EntryPage.read(
                                        sql, statement, stream, page.last().sequence() + 1)))
                .flatMap(page -> page.orElseThrow().entries().stream());
    }

    /** Gives the stream's events whose payloads hold this id, oldest first. Only those are decoded. */
    public void eachNaming(String stream, String id, Consumer<DomainEvent> action) {
        sql.each(
                SELECT + "WHERE stream = ? AND replace(payload, ?, '') <> payload ORDER BY sequence",
                row -> entry(row).event(),
                action,
                stream,
                Json.MAPPER.writeValueAsString(id));
    }

    public Optional<Entry> first(String stream) {
        return sql.first(SELECT + "WHERE stream = ? AND sequence = 0", LogTables::entry, stream);
    }

    public Optional<byte[]> blob(String sha256) {
        return sql.first("SELECT content FROM blobs WHERE sha256 = ?", row -> row.getBytes(1), sha256);
    }

    static Envelope envelope(ResultSet row) throws SQLException {
        long position = row.getLong(1);
        Actor.Type actorType = ACTOR_TYPES.get(row.getString(8));
        Ends ends = Ends.ofCode(row.getLong(5));
        if (actorType == null || ends == null) {
            throw new UnreadableEvent(position, "its actor_type or ends is not a known value.", null);
        }
        return new Envelope(
                position,
                row.getString(2),
                row.getLong(3),
                row.getLong(4),
                ends,
                row.getString(6),
                row.getInt(7),
                new Actor(actorType, row.getString(9), row.getString(10)));
    }

    static Entry entry(ResultSet row) throws SQLException {
        Envelope envelope = envelope(row);
        return new Entry(envelope, EventTypes.read(envelope, row.getBytes(11)));
    }

    private static StoredRow storedRow(ResultSet row) throws SQLException {
        return StoredRow.of(envelope(row), row.getBytes(11), row.getBytes(12), row.getBytes(13), row.getBytes(14));
    }
}

package dev.workboard.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Actor;
import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Json;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.Text;
import dev.workboard.sql.Sql;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds rows to the log and links them into its chain. Its connection must hold the write lock. */
public final class Appender {
    /** An event that has no position yet. */
    public record NewEvent(String stream, long sequence, long at, boolean endsWrite, Actor actor, DomainEvent event) {}

    static final int SALT_BYTES = 16;

    /** A call with more events than this, such as an import, is not kept in memory for the log's readers. */
    private static final int MOST_EVENTS_KEPT = 1000;

    private final Sql sql;
    private final EventTypeTable types;
    private final SecureRandom random = new SecureRandom();
    private Checkpoint head = Checkpoint.START;
    private List<RecentWrites.Recent> appended = new ArrayList<>();
    private final byte[] salts = new byte[64 * SALT_BYTES];
    private int saltsUsed = salts.length;

    public Appender(Sql sql) {
        this.sql = sql;
        this.types = new EventTypeTable(sql);
    }

    public Checkpoint head() {
        return head;
    }

    /**
     * Continues from the head as the database has it, which another process or a failed commit may have changed. It throws
     * if a newer program has written events that this one cannot read, as no rule could take them into account.
     */
    public void resume(LogEnd end) {
        types.requireReadable(end.eventTypes());
        head = end.head();
        appended = new ArrayList<>();
    }

    /** Returns the writes since it was last {@linkplain #resume resumed}. */
    public List<RecentWrites.Recent> appended() {
        return appended;
    }

    /** Appends the events of one call. {@code folds} has one for each of its writes. */
    public void append(List<NewEvent> call, List<RecentWrites.Fold> folds) {
        List<Entry> entries = new ArrayList<>();
        long position = head.position();
        long end = position + call.size();
        byte[] hash = HexFormat.of().parseHex(head.hash());
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (NewEvent next : call) {
            position++;
            Text.requireWellFormed(next.stream());
            EventType type = EventTypes.of(next.event());
            types.add(type);
            Ends ends = position == end ? Ends.CALL : next.endsWrite() ? Ends.WRITE : Ends.NOTHING;
            Envelope row = new Envelope(
                    position,
                    next.stream(),
                    next.sequence(),
                    next.at(),
                    ends,
                    type.name(),
                    type.version(),
                    next.actor());
            byte[] payload = Json.MAPPER.writeValueAsBytes(next.event());
            byte[] salt = nextSalt();
            byte[] digest = Sha256.of(salt, payload);
            hash = row.chain(hash, digest);
            rows.add(columns(row, payload, salt, digest, hash));
            if (call.size() <= MOST_EVENTS_KEPT) {
                entries.add(new Entry(row, next.event()));
            }
        }
        sql.insertLater("events", rows);
        head = new Checkpoint(end, HexFormat.of().formatHex(hash));
        appended.addAll(RecentWrites.of(entries, folds));
    }

    /** Random bytes are drawn for many events at once. Those that have been used are wiped, since a redaction must be able to destroy a salt. */
    private byte[] nextSalt() {
        if (saltsUsed == salts.length) {
            random.nextBytes(salts);
            saltsUsed = 0;
        }
        byte[] salt = Arrays.copyOfRange(salts, saltsUsed, saltsUsed + SALT_BYTES);
        Arrays.fill(salts, saltsUsed, saltsUsed + SALT_BYTES, (byte) 0);
        saltsUsed += SALT_BYTES;
        return salt;
    }

    private static List<@Nullable Object> columns(
            Envelope row, byte[] payload, byte[] salt, byte[] digest, byte[] hash) {
        return Arrays.<@Nullable Object>asList(
                row.position(),
                row.stream(),
                row.sequence(),
                row.at(),
                row.ends().code(),
                row.type(),
                row.version(),
                Text.word(row.actor().type()),
                row.actor().id(),
                row.actor().key(),
                new String(payload, UTF_8),
                salt,
                digest,
                hash);
    }

    /**
     * Replaces a row's payload and deletes blobs, which is the only change that a row can undergo. Its digest and hash
     * stay, so the chain remains valid.
     */
    public void erase(long position, byte[] payload, List<String> blobs) {
        sql.update(
                "UPDATE events SET payload = ?, salt = NULL WHERE position = ?", new String(payload, UTF_8), position);
        blobs.forEach(sha256 -> sql.update("DELETE FROM blobs WHERE sha256 = ?", sha256));
    }

    /** Keeps the bytes, once however often they are given, and returns their SHA-256. */
    public String putBlob(byte[] content) {
        String sha256 = Sha256.hex(content);
        sql.update("INSERT INTO blobs (sha256, content) VALUES (?, ?) ON CONFLICT DO NOTHING", sha256, content);
        return sha256;
    }
}

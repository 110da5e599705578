package dev.workboard.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Actor;
import dev.workboard.domain.DomainEvent;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A row exactly as it is stored, and as a line of an events export holds it. Bytes are in hex. */
public record StoredRow(
        long position,
        String stream,
        long sequence,
        long at,
        int ends,
        String type,
        int version,
        Actor actor,
        String payload,
        @Nullable String salt,
        String digest,
        String hash) {

    static StoredRow of(Envelope row, byte[] payload, byte @Nullable [] salt, byte[] digest, byte[] hash) {
        HexFormat hex = HexFormat.of();
        return new StoredRow(
                row.position(),
                row.stream(),
                row.sequence(),
                row.at(),
                row.ends().code(),
                row.type(),
                row.version(),
                row.actor(),
                new String(requireNonNullElse(payload, new byte[0]), UTF_8),
                salt == null ? null : hex.formatHex(salt),
                hex.formatHex(requireNonNullElse(digest, new byte[0])),
                hex.formatHex(requireNonNullElse(hash, new byte[0])));
    }

    public Envelope envelope() {
        return new Envelope(position, stream, sequence, at, requireNonNull(Ends.ofCode(ends)), type, version, actor);
    }

    public DomainEvent event() {
        return EventTypes.read(envelope(), payload.getBytes(UTF_8));
    }
}

package dev.workboard.maintenance;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.redaction.EventRedacted;
import dev.workboard.log.Blobs;
import dev.workboard.log.Damage;
import dev.workboard.sql.Sql;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Checks that the bytes of every attachment and widget are there and unchanged, unless a redaction deleted them. */
final class BlobCheck {
    /** The SHA-256 of each blob that must exist, with the position of the first event that refers to it. */
    private final Map<String, Long> needed = new HashMap<>();

    void add(long position, DomainEvent event) {
        Blobs.of(event).forEach(sha256 -> needed.putIfAbsent(sha256, position));
        if (event instanceof EventRedacted redacted) {
            redacted.blobs().forEach(needed::remove);
        }
    }

    /** Throws {@link Damage} if a blob is missing or changed. Call it once every event has been added. */
    void finish(Sql log) {
        Set<String> whole = new HashSet<>();
        log.each(
                "SELECT sha256, content FROM blobs",
                row -> Sha256.hex(requireNonNullElse(row.getBytes(2), new byte[0]))
                                .equals(row.getString(1))
                        ? row.getString(1)
                        : "",
                whole::add);
        needed.entrySet().stream()
                .filter(blob -> !whole.contains(blob.getKey()))
                .min(Map.Entry.comparingByValue())
                .ifPresent(blob -> {
                    throw new Damage(
                            blob.getValue(),
                            "has an attachment or widget whose blob is changed or missing: " + blob.getKey() + ".");
                });
    }
}

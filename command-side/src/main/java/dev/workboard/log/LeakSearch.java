package dev.workboard.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.redaction.LeakedText;
import dev.workboard.sql.Sql;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Where the log holds a secret.
 *
 * @param erasable the positions that hold it in free text or in a blob
 * @param retained the positions that hold it in an id, key or name, which no redaction changes
 * @param blobs the SHA-256 of each blob that holds it
 */
public record LeakSearch(List<Long> erasable, List<Long> retained, Set<String> blobs) {
    /** Reads all blobs and all events, so it must not run on the writer's thread. {@code packed} are blobs that are known to hold it compressed. */
    public static LeakSearch of(Sql sql, LeakedText secret, Set<String> packed) {
        LeakSearch found = new LeakSearch(new ArrayList<>(), new ArrayList<>(), new HashSet<>(packed));
        LogTables log = new LogTables(sql);
        // Blobs are fetched singly, since a driver's batch of them may not fit in memory.
        sql.each("SELECT sha256 FROM blobs", row -> row.getString(1), sha256 -> {
            if (log.blob(sha256).filter(secret::isIn).isPresent()) {
                found.blobs.add(sha256);
            }
        });
        log.eachRow(0, Long.MAX_VALUE, row -> found.examine(row, secret));
        return found;
    }

    private void examine(StoredRow row, LeakedText secret) {
        String left = row.payload();
        if (secret.mayBeInJson(left) || blobs.stream().anyMatch(left::contains)) {
            Erasure erasure = Erasure.of(row, secret, blobs);
            left = new String(erasure.payload(), UTF_8);
            if (!erasure.isEmpty()) {
                erasable.add(row.position());
            }
        }
        if ((secret.mayBeInJson(left) && secret.isInJson(left))
                || row.stream().contains(secret.text())
                || row.envelope().actor().id().contains(secret.text())
                || requireNonNullElse(row.envelope().actor().key(), "").contains(secret.text())) {
            retained.add(row.position());
        }
    }
}

package dev.workboard.maintenance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.command.guard.Guards;
import dev.workboard.domain.Json;
import dev.workboard.domain.StreamType;
import dev.workboard.domain.Text;
import dev.workboard.log.ChainCheck;
import dev.workboard.log.Checkpoint;
import dev.workboard.log.Damage;
import dev.workboard.log.LogTables;
import dev.workboard.log.Snapshots;
import dev.workboard.log.StoredRow;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.projection.Progress;
import dev.workboard.projection.Replay;
import dev.workboard.projection.StateTable;
import dev.workboard.projection.ViewsFile;
import dev.workboard.sql.Database;
import dev.workboard.sql.Fingerprint;
import dev.workboard.sql.Sql;
import dev.workboard.sql.SqliteDatabase;
import dev.workboard.sql.StorageException;
import dev.workboard.table.KeyTable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks that a log is as it was written, and that all that is derived from it agrees with it. Throws {@link Damage} at the first fault. */
public final class Verification {
    private static final String REBUILD = " The log itself is sound: run 'workboard rebuild'.";

    /** The result for a log without a fault: its head, and the redactions that it records. */
    public record Sound(Checkpoint head, List<ChainCheck.Redaction> redactions) {}

    private Verification() {}

    /** Verifies a file that holds an export of events: each payload's digest, and the hash chain. */
    public static Sound ofExport(Path file, @Nullable Checkpoint expected, ProgressMeter meter) throws IOException {
        ChainCheck chain = new ChainCheck(expected);
        long size = Files.size(file);
        long read = 0;
        long position = 1;
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                read += line.length() + 1;
                meter.at("Checking the chain", read, size);
                String json = Text.trimToNull(line);
                if (json != null) {
                    add(chain, json, position++);
                }
            }
        }
        if (position == 1) {
            throw new Damage(file + " holds no events, so there is nothing to verify.");
        }
        return new Sound(chain.finish(), chain.redactions());
    }

    private static void add(ChainCheck chain, String line, long position) {
        try {
            chain.add(Json.MAPPER.readValue(line, StoredRow.class));
        } catch (Damage damage) {
            throw damage;
        } catch (RuntimeException malformed) {
            throw new Damage(position, "is not a row of an events export.");
        }
    }

    static Sound chain(LogTables log, @Nullable Checkpoint expected, ProgressMeter meter) {
        ChainCheck chain = new ChainCheck(expected);
        long head = log.head().position();
        AtomicLong reached = new AtomicLong();
        try {
            log.eachRow(Long.MIN_VALUE, Long.MAX_VALUE, row -> {
                chain.add(row);
                reached.set(row.position());
                meter.at("Checking the chain", row.position(), head);
            });
        } catch (StorageException.Corrupt e) {
            throw new Damage(reached.get() + 1, "cannot be read, as the file is damaged: " + e.getMessage());
        }
        return new Sound(chain.finish(), chain.redactions());
    }

    /**
     * Verifies a whole data folder. The views are read before the log, and each in one transaction, so the views are
     * never ahead of the log that they are compared with, even while a server writes.
     */
    public static Sound of(DirectStore store, @Nullable Checkpoint expected, ProgressMeter meter) {
        Optional<ViewsFingerprint> views = ViewsFingerprint.of(store);
        try (Sql log = store.log().database().connect();
                TemporaryFolder scratch =
                        TemporaryFolder.create("workboard-verify").closedOnExit()) {
            store.log().database().beginRead(log);
            Sound sound = chain(new LogTables(log), expected, meter);
            try (FreshReplay replay = new FreshReplay(scratch.path().resolve("views.sqlite"), store.log(), meter)) {
                if (views.isPresent()) {
                    checkViews(views.get(), replay, sound.head().position());
                }
                replay.advanceTo(sound.head().position());
                replay.blobs.finish(log);
                if (new Guards(log).areCurrent()) { // the next writer fills outdated ones anew
                    checkGuards(log, replay, scratch);
                }
                checkSnapshots(log, replay);
                if (!Set.copyOf(replay.keys.values()).equals(Set.copyOf(new KeyTable(log).all()))) {
                    throw new Damage(
                            "The table access_keys does not hold exactly the keys that the log has issued and not revoked.");
                }
            }
            return sound;
        }
    }

    /** A fingerprint of each view table. A file that is missing or of another version is no fault, as the next start rebuilds it. */
    private record ViewsFingerprint(long position, Map<String, String> tables) {
        static Optional<ViewsFingerprint> of(DirectStore store) {
            try {
                return !Files.exists(store.folder().views())
                        ? Optional.empty()
                        : store.readViews(sql -> !ViewsFile.isCurrent(sql)
                                ? Optional.empty()
                                : Optional.of(new ViewsFingerprint(
                                        Progress.read(sql).position(),
                                        Replay.CONTENTS.entrySet().stream()
                                                .collect(Collectors.toMap(
                                                        Map.Entry::getKey,
                                                        table -> Fingerprint.of(sql, table.getValue()))))));
            } catch (StorageException e) {
                throw new Damage("The views file cannot be read (" + e.getMessage() + "). Run 'workboard rebuild'.");
            }
        }
    }

    private static void checkViews(ViewsFingerprint views, FreshReplay replay, long head) {
        if (views.position > head) {
            throw new Damage(
                    head + 1,
                    "is missing: the views have seen " + views.position
                            + " events, so the log was cut short or replaced.");
        }
        replay.advanceTo(views.position);
        Replay.CONTENTS.forEach((table, contents) -> {
            if (!Fingerprint.of(replay.views(), contents).equals(views.tables.get(table))) {
                throw new Damage("The view " + table + " differs from a fresh replay." + REBUILD);
            }
        });
    }

    private static void checkGuards(Sql log, FreshReplay replay, TemporaryFolder scratch) {
        Database blank = new SqliteDatabase(scratch.path().resolve("guards.sqlite"));
        blank.migrate();
        try (Sql fresh = blank.connect()) {
            blank.beginWrite(fresh);
            replay.fill(new Guards(fresh));
            Guards.TABLES.forEach((table, order) -> {
                String contents = "SELECT * FROM " + table + " ORDER BY " + order;
                if (!Fingerprint.of(log, contents).equals(Fingerprint.of(fresh, contents))) {
                    throw new Damage("The table " + table + " differs from a fresh replay." + REBUILD);
                }
            });
        }
    }

    /**
     * Checks that each snapshot, with the events after it, gives the same state as a full replay. The writer loads
     * snapshots without checking them.
     */
    private static void checkSnapshots(Sql log, FreshReplay replay) {
        Snapshots snapshots = new Snapshots(log);
        for (String stream : snapshots.streams()) {
            StateTable.ALL.stream()
                    .filter(table -> table.type().owns(stream))
                    .forEach(table -> snapshots.find(stream).ifPresent(snapshot -> {
                        if (!leadsToReplay(table, stream, snapshot, new LogTables(log), replay)) {
                            throw new Damage("The snapshot of " + stream + " differs from a fresh replay." + REBUILD);
                        }
                    }));
        }
    }

    private static <S> boolean leadsToReplay(
            StateTable<S> table, String stream, Snapshots.Snapshot snapshot, LogTables log, FreshReplay replay) {
        StreamType<S, ?> type = table.type();
        AtomicReference<S> state = new AtomicReference<>(type.state().cast(snapshot.state()));
        log.eachWrite(
                stream,
                snapshot.sequence() + 1,
                Long.MAX_VALUE,
                write -> state.set(type.apply(stream, state.get(), write.events(), write.at())));
        return Optional.ofNullable(state.get()).equals(table.find(replay.views(), type.idOf(stream)));
    }
}

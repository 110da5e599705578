package dev.workboard.delivery.check;

import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.git.Locks;
import dev.workboard.domain.Json;
import dev.workboard.domain.Text;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Keeps the results of one repository's setup on disk, each under the digest of its inputs. It keeps those of the few digests that were
 * used last. No worker and no check can see it.
 */
final class SetupStore {
    private static final int DIGESTS_KEPT = 3;

    /** What has been found out about the results of some inputs. */
    enum Mark {
        /** All checks have passed with it. */
        SUFFICIENT,
        /** Checks that failed with it have passed after a setup in their own folder. */
        INSUFFICIENT,
        /** The setup has failed with only its inputs. */
        FAILED
    }

    interface Use<T> {
        T with(SetupResult result, Path files) throws IOException;
    }

    private final Path root;
    private final ReadWriteLock removal = new ReentrantReadWriteLock();

    SetupStore(Path root) {
        this.root = root;
    }

    private Path folderOf(String digest, Audience audience) {
        return root.resolve(digest).resolve(Text.word(audience));
    }

    boolean has(String digest, Audience audience) {
        return Files.exists(folderOf(digest, audience).resolve("result.json"));
    }

    /** Uses a result, if it is there. It is not removed meanwhile. */
    <T> Optional<T> read(String digest, Audience audience, Use<Optional<T>> use) throws IOException {
        Locks.acquire(removal.readLock());
        try {
            if (!has(digest, audience)) {
                return Optional.empty();
            }
            Path folder = folderOf(digest, audience);
            Files.setLastModifiedTime(root.resolve(digest), FileTime.from(Instant.now()));
            return use.with(
                    Json.MAPPER.readValue(folder.resolve("result.json"), SetupResult.class), folder.resolve("files"));
        } finally {
            removal.readLock().unlock();
        }
    }

    /** Takes over the folder in which a setup has run. The description is written last, so a crash leaves no half of a result. */
    void put(String digest, Audience audience, SetupResult result, Path files) throws IOException {
        Path folder = folderOf(digest, audience);
        Folders.remove(folder);
        Files.move(files, Files.createDirectories(folder).resolve("files"));
        Folders.replace(folder.resolve("result.json"), Json.MAPPER.writeValueAsString(result));
        removeAllBut(DIGESTS_KEPT);
    }

    void mark(String digest, Mark mark) throws IOException {
        Files.writeString(Files.createDirectories(root.resolve(digest)).resolve(Text.word(mark)), "");
    }

    Optional<Instant> markedAt(String digest, Mark mark) {
        File file = root.resolve(digest).resolve(Text.word(mark)).toFile();
        return file.exists() ? Optional.of(Instant.ofEpochMilli(file.lastModified())) : Optional.empty();
    }

    void clear() throws IOException {
        removeAllBut(0);
    }

    private void removeAllBut(int newest) throws IOException {
        Locks.acquire(removal.writeLock());
        try {
            for (Path old : Folders.list(root).stream()
                    .sorted(Comparator.comparingLong(folder -> -folder.toFile().lastModified()))
                    .skip(newest)
                    .toList()) {
                for (Audience audience : Audience.values()) {
                    Files.deleteIfExists(old.resolve(Text.word(audience)).resolve("result.json"));
                }
                Folders.remove(old);
            }
        } finally {
            removal.writeLock().unlock();
        }
    }
}

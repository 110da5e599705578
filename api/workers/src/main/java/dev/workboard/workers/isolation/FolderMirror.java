package dev.workboard.workers.isolation;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes one folder the same as another, in either direction, and copies only the files that have changed on either side since the last
 * time. It knows those by their inode and their change time, which no program can set back. It follows no link.
 */
public final class FolderMirror {
    /** The kernel stamps files from a clock that moves in steps, so a write within the step of a copy would not show. */
    private static final Duration CLOCK_STEP = Duration.ofMillis(20);

    private record Entry(boolean isFolder, boolean canBeCopied, long version) {
        static @Nullable Entry at(Path path) throws IOException {
            try {
                Map<String, Object> stat =
                        Files.readAttributes(path, "unix:ino,ctime,isDirectory,isOther", NOFOLLOW_LINKS);
                return new Entry(
                        Boolean.TRUE.equals(stat.get("isDirectory")),
                        Boolean.FALSE.equals(stat.get("isOther")),
                        mix(mix((Long) requireNonNull(stat.get("ino")))
                                + ((FileTime) requireNonNull(stat.get("ctime"))).to(TimeUnit.NANOSECONDS)));
            } catch (NoSuchFileException absent) {
                return null;
            }
        }
    }

    /** A sorted hash for each pair of files that were the same. It holds no path, so a folder may be moved. */
    private final long[] known;

    private final LongStream.Builder pairs = LongStream.builder();
    private final Path scratch;

    private FolderMirror(long[] known, Path scratch) {
        this.known = known;
        this.scratch = scratch;
    }

    /** {@code index} is the file that remembers the state of these two folders. Nothing else may write them meanwhile. */
    static void update(Path from, Path to, Path index) throws IOException {
        update(Files.createDirectories(from), Files.createDirectories(to), List.of(""), index);
    }

    /** Does the same for some files or folders in the two, and leaves the rest. The folders above those must be there. */
    public static void update(Path from, Path to, List<String> paths, Path index) throws IOException {
        ByteBuffer stored = ByteBuffer.wrap(Files.exists(index) ? Files.readAllBytes(index) : new byte[0]);
        long[] known = new long[stored.remaining() / Long.BYTES];
        stored.asLongBuffer().get(known);
        FolderMirror mirror = new FolderMirror(known, index.resolveSibling(index.getFileName() + ".next"));
        for (String path : paths) {
            Entry original = Entry.at(from.resolve(path));
            if (original != null && original.canBeCopied) {
                mirror.update(from.resolve(path), original, to.resolve(path), Entry.at(to.resolve(path)));
            }
        }
        long[] pairs = mirror.pairs.build().sorted().toArray();
        if (!Arrays.equals(pairs, known)) {
            ByteBuffer bytes = ByteBuffer.allocate(pairs.length * Long.BYTES);
            bytes.asLongBuffer().put(pairs);
            Files.write(index, bytes.array());
            LockSupport.parkNanos(CLOCK_STEP.toNanos());
        }
    }

    private void updateFolder(Path from, Path to) throws IOException {
        Set<Path> surplus = new HashSet<>(FolderTree.open(to));
        for (Path source : FolderTree.open(from)) {
            Path target = to.resolve(source.getFileName());
            Entry original = Entry.at(source);
            if (original != null && original.canBeCopied) {
                update(source, original, target, surplus.remove(target) ? Entry.at(target) : null);
            }
        }
        for (Path path : surplus) {
            FolderTree.remove(path);
        }
    }

    private void update(Path source, Entry original, Path target, @Nullable Entry copy) throws IOException {
        if (original.isFolder) {
            if (copy == null || !copy.isFolder) {
                Files.deleteIfExists(target);
                Files.createDirectory(target);
            }
            updateFolder(source, target);
            return;
        }
        if (copy != null) {
            long pair = original.version ^ copy.version;
            if (Arrays.binarySearch(known, pair) >= 0) {
                pairs.add(pair);
                return;
            }
            FolderTree.remove(target);
        }
        try {
            // A file appears whole or not at all, so a crash leaves no broken package.
            Files.copy(
                    source,
                    scratch,
                    NOFOLLOW_LINKS,
                    StandardCopyOption.COPY_ATTRIBUTES,
                    StandardCopyOption.REPLACE_EXISTING);
        } catch (AccessDeniedException unreadable) {
            return;
        }
        Entry made = Entry.at(Files.move(scratch, target, StandardCopyOption.ATOMIC_MOVE));
        if (made != null) {
            pairs.add(original.version ^ made.version);
        }
    }

    /** Spreads a number over all bits, so that the hashes of two pairs of files do not meet by chance. */
    private static long mix(long number) {
        return new SplittableRandom(number).nextLong();
    }
}

package dev.workboard.workers.isolation;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Lists and removes folders that other programs have written, which may have left them unreadable or read-only. */
public final class FolderTree {
    private static final Set<PosixFilePermission> OWNER = PosixFilePermissions.fromString("rwx------");

    private FolderTree() {}

    /** Gives a folder's owner all rights to it, and returns what it holds. */
    public static List<Path> open(Path folder) throws IOException {
        Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(folder);
        if (permissions.addAll(OWNER)) {
            Files.setPosixFilePermissions(folder, permissions);
        }
        try (Stream<Path> children = Files.list(folder)) {
            return children.toList();
        }
    }

    /** Removes a file, a link or a whole folder, if it is there. */
    public static void remove(Path path) throws IOException {
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
            for (Path child : open(path)) {
                remove(child);
            }
        }
        Files.deleteIfExists(path);
    }
}

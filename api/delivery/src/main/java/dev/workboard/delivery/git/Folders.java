package dev.workboard.delivery.git;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Removes folders, without following their links. */
public final class Folders {
    private Folders() {}

    /** Build tools leave folders that may not be written, so each is made writable first. */
    public static void remove(Path folder) throws IOException {
        if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            folder.toFile().setWritable(true);
            try (Stream<Path> children = Files.list(folder)) {
                for (Path child : children.toList()) {
                    remove(child);
                }
            }
        }
        Files.deleteIfExists(folder);
    }
}

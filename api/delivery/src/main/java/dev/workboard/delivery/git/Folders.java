package dev.workboard.delivery.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.workboard.workers.isolation.FolderTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** Removes folders and files, and sets folders aside. It follows no link. */
public final class Folders {
    private Folders() {}

    /** Build tools leave folders that may not be written or read, so each is opened up first. */
    public static void remove(Path folder) throws IOException {
        FolderTree.remove(folder);
    }

    /** Returns what a folder holds, and nothing if there is no such folder. */
    public static List<Path> list(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        }
    }

    /** Moves a folder into a new one below {@code place}, and returns where it is now. */
    public static Path setAside(Path folder, Path place) throws IOException {
        Path aside = Files.createTempDirectory(Files.createDirectories(place), folder.getFileName() + "-");
        return Files.move(folder, aside, StandardCopyOption.REPLACE_EXISTING);
    }

    /** Copies a file or a folder. Links below it are copied as links, and what is there already stays. */
    public static void copy(Path from, Path to) throws IOException {
        if (Files.isDirectory(from, NOFOLLOW_LINKS)) {
            Files.createDirectories(to);
            for (Path child : list(from)) {
                copy(child, to.resolve(child.getFileName()));
            }
        } else if (!Files.exists(to, NOFOLLOW_LINKS)) {
            Files.copy(from, to, NOFOLLOW_LINKS);
        }
    }

    /** Replaces a file in one step, unless it has this text already. */
    public static void replace(Path file, String text) throws IOException {
        if (!read(file).equals(text) || !Files.exists(file)) {
            Path next = Files.createTempFile(Files.createDirectories(requireNonNull(file.getParent())), "next", null);
            Files.move(Files.writeString(next, text), file, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** Returns a file's text, which is empty if there is no such file. */
    public static String read(Path file) throws IOException {
        return Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    }
}

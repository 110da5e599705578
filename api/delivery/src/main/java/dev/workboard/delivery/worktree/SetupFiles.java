package dev.workboard.delivery.worktree;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.workboard.delivery.git.Folders;
import dev.workboard.domain.Json;
import dev.workboard.domain.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The paths of a worktree that hold a copy of a setup's result. Cleaning the worktree spares them, since making the copy right again takes far
 * less time than making a new one. The note of them lies in the worktree's store, out of reach of whoever works in the folder.
 */
public final class SetupFiles {
    /** {@code result} is the id of the result that the paths hold. It is null once somebody else than their next user may have changed them. */
    record Note(@Nullable String result, List<String> paths) {}

    private static final Note NONE = new Note(null, List.of());

    private final Worktree worktree;
    private final Path folder;

    SetupFiles(Worktree worktree, Path folder) {
        this.worktree = worktree;
        this.folder = folder;
    }

    private Note read() throws IOException {
        String text = Folders.read(folder.resolve("note.json"));
        return text.isEmpty() ? NONE : Json.MAPPER.readValue(text, Note.class);
    }

    private void write(Note note) throws IOException {
        if (!note.equals(read())) {
            Folders.replace(folder.resolve("note.json"), Json.MAPPER.writeValueAsString(note));
        }
    }

    List<String> paths() throws IOException {
        return read().paths;
    }

    /** Returns the file that remembers which of the copied files are unchanged. */
    public Path index() throws IOException {
        return Files.createDirectories(folder).resolve("index");
    }

    /** Whether no file or link lies where one of some paths needs a folder. */
    public boolean canHold(List<String> paths) {
        Path top = worktree.folder();
        return paths.stream()
                .flatMap(path ->
                        Stream.iterate(top.resolve(path).getParent(), step -> !top.equals(step), Path::getParent))
                .allMatch(step -> Files.isDirectory(step, NOFOLLOW_LINKS) || !Files.exists(step, NOFOLLOW_LINKS));
    }

    public boolean areIntact(String result, List<String> paths) throws IOException {
        return read().equals(new Note(result, paths))
                && paths.stream()
                        .allMatch(path -> Files.exists(worktree.folder().resolve(path), NOFOLLOW_LINKS));
    }

    /** Sets paths apart for a copy, and removes what an earlier copy has left elsewhere. */
    public void reserve(List<String> paths) throws IOException {
        List<String> earlier = Values.without(paths(), paths::contains);
        if (!earlier.isEmpty()) {
            worktree.clean(paths, earlier);
        }
        write(new Note(null, paths));
    }

    public void noteIntact(String result, List<String> paths) throws IOException {
        write(new Note(result, paths));
    }

    public void noteUsed() throws IOException {
        write(new Note(null, paths()));
    }

    public void remove() throws IOException {
        reserve(List.of());
    }

    /** Leaves a copy to the card that it was made for, as files like any others. A copy that another has used is removed. */
    public void release() throws IOException {
        if (read().result == null) {
            remove();
        }
        write(NONE);
    }
}

package dev.workboard.delivery.git;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.domain.Refusal;
import dev.workboard.workers.engine.BoundedLines;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a commit changes, within limits.
 *
 * @param diff the unified diff of the files that are drawn
 * @param truncated whether any text or file is left out
 */
public record Diff(String base, String commit, String diff, List<ChangedFile> files, boolean truncated) {
    /** Among others, a file may take this many characters. By itself it may take all. */
    private static final int LONGEST_AMONG_OTHERS = 100_000;

    private static final int MOST_FILES = 2000;
    private static final String HEADER = "diff --git ";

    /**
     * One file of the diff. {@code start} and {@code end} give its part of the text, in UTF-16 units. A binary or huge file has no lines there.
     *
     * @param lineEnds says how they have changed, if they have
     */
    public record ChangedFile(
            @JsonUnwrapped FileFacts facts,
            long additions,
            long deletions,
            boolean binary,
            @Nullable String lineEnds,
            boolean tooLarge,
            int start,
            int end) {}

    /** Reads the diff from a commit or a tree to a commit, up to {@code limit} characters. With a {@code path}, it has only that file. */
    public static Diff of(
            BareRepository store, String base, String from, String commit, @Nullable String path, int limit)
            throws IOException {
        List<FileFacts> all = FileFacts.of(store, from, commit, path, MOST_FILES + 1);
        List<String> scope = new ArrayList<>(List.of("-r", "-M", "--ignore-submodules=none", from, commit, "--"));
        if (path != null) {
            if (all.isEmpty()) {
                throw Refusal.invalid("path", "The diff has no file " + path + ".");
            }
            Stream.of(all.get(0).formerPath(), path)
                    .filter(Objects::nonNull)
                    .forEach(name -> scope.add(":(literal)" + name));
        }
        Path patch = Files.createTempFile("workboard-diff", null);
        try {
            store.git
                    .setting("core.quotePath", "false")
                    .runInto(
                            patch,
                            Stream.concat(Stream.of("diff-tree", "-p"), scope.stream())
                                    .toArray(String[]::new));
            try (InputStream input = Files.newInputStream(patch)) {
                return read(
                        base, commit, all, new BoundedLines(input), limit, path == null ? LONGEST_AMONG_OTHERS : limit);
            }
        } finally {
            Files.delete(patch);
        }
    }

    private static Diff read(
            String base, String commit, List<FileFacts> all, BoundedLines lines, int limit, int longestFile)
            throws IOException {
        StringBuilder diff = new StringBuilder();
        List<ChangedFile> files = new ArrayList<>();
        BoundedLines.Line line = lines.next();
        while (line != null && files.size() < Math.min(MOST_FILES, all.size())) {
            // A file that becomes a link has two parts under the same header.
            String header = line.text();
            int start = diff.length();
            int room = Math.min(limit, start + longestFile);
            boolean tooLarge = false;
            Tally tally = new Tally();
            for (;
                    line != null
                            && (!line.text().startsWith(HEADER) || line.text().equals(header));
                    line = lines.next()) {
                tally.count(line.text());
                tooLarge |= line.tooLong() || diff.length() + line.text().length() >= room;
                if (!tooLarge) {
                    diff.append(line.text()).append('\n');
                }
            }
            if (tooLarge) {
                diff.setLength(start);
            }
            files.add(new ChangedFile(
                    all.get(files.size()),
                    tally.added,
                    tally.removed,
                    tally.binary,
                    tally.lineEnds(),
                    tooLarge,
                    start,
                    diff.length()));
        }
        return new Diff(
                base,
                commit,
                diff.toString(),
                files,
                all.size() > files.size() || files.stream().anyMatch(ChangedFile::tooLarge));
    }

    /** Counts the lines of one file's patch. */
    private static final class Tally {
        long added;
        long removed;
        boolean binary;
        private long addedWithReturn;
        private long removedWithReturn;
        private boolean inHunk;

        void count(String line) {
            inHunk = line.startsWith("@@") || (inHunk && !line.startsWith(HEADER));
            binary |= !inHunk && line.startsWith("Binary files ");
            int withReturn = line.endsWith("\r") ? 1 : 0;
            if (inHunk && line.startsWith("+")) {
                added++;
                addedWithReturn += withReturn;
            } else if (inHunk && line.startsWith("-")) {
                removed++;
                removedWithReturn += withReturn;
            }
        }

        @Nullable
        String lineEnds() {
            if (added == 0 || removed == 0 || (addedWithReturn > 0) == (removedWithReturn > 0)) {
                return null;
            }
            return addedWithReturn > 0 ? "LF to CRLF" : "CRLF to LF";
        }
    }
}

package dev.workboard.delivery.git;

import dev.workboard.workers.engine.BoundedLines;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a commit changes, within limits.
 *
 * @param diff the unified diff of the files that are drawn
 * @param truncated whether any text or file is left out
 */
public record Diff(String base, String commit, String diff, List<ChangedFile> files, boolean truncated) {
    private static final int LONGEST_FILE = 100_000;
    private static final int MOST_FILES = 2000;
    private static final String HEADER = "diff --git ";

    /** {@code start} and {@code end} give the file's part of the diff, in UTF-16 units. A binary or huge file has no lines there. */
    public record ChangedFile(
            String path,
            @Nullable String formerPath,
            long additions,
            long deletions,
            boolean binary,
            boolean tooLarge,
            int start,
            int end) {}

    /** Reads the diff between two commits, up to {@code limit} characters. */
    public static Diff of(BareRepository clone, String base, String commit, int limit) throws IOException {
        Iterator<String> counts = clone.git
                .names("diff-tree", "-r", "-M", "-z", "--ignore-submodules=none", "--numstat", base, commit)
                .iterator();
        Path patch = Files.createTempFile("workboard-diff", null);
        try {
            clone.git.runInto(
                    patch,
                    "-c",
                    "core.quotePath=false",
                    "diff-tree",
                    "-r",
                    "-M",
                    "--ignore-submodules=none",
                    "-p",
                    base,
                    commit);
            try (InputStream input = Files.newInputStream(patch)) {
                return read(base, commit, counts, new BoundedLines(input), limit);
            }
        } finally {
            Files.delete(patch);
        }
    }

    private static Diff read(String base, String commit, Iterator<String> counts, BoundedLines lines, int limit)
            throws IOException {
        StringBuilder diff = new StringBuilder();
        List<ChangedFile> files = new ArrayList<>();
        BoundedLines.Line line = lines.next();
        while (line != null && counts.hasNext() && files.size() < MOST_FILES) {
            // A file that becomes a link has two parts under the same header.
            String header = line.text();
            int start = diff.length();
            int room = Math.min(limit, start + LONGEST_FILE);
            boolean tooLarge = false;
            for (;
                    line != null
                            && (!line.text().startsWith(HEADER) || line.text().equals(header));
                    line = lines.next()) {
                tooLarge |= diff.length() + line.text().length() >= room;
                if (!tooLarge) {
                    diff.append(line.text()).append('\n');
                }
            }
            if (tooLarge) {
                diff.setLength(start);
            }
            files.add(counted(counts, tooLarge, start, diff.length()));
        }
        return new Diff(
                base,
                commit,
                diff.toString(),
                files,
                counts.hasNext() || files.stream().anyMatch(ChangedFile::tooLarge));
    }

    /** A renamed file's counts are followed by its two names. */
    private static ChangedFile counted(Iterator<String> counts, boolean tooLarge, int start, int end) {
        String[] fields = counts.next().split("\t", 3);
        String former = fields[2].isEmpty() ? counts.next() : null;
        boolean binary = fields[0].equals("-");
        return new ChangedFile(
                former == null ? fields[2] : counts.next(),
                former,
                binary ? 0 : Long.parseLong(fields[0]),
                binary ? 0 : Long.parseLong(fields[1]),
                binary,
                tooLarge,
                start,
                end);
    }
}

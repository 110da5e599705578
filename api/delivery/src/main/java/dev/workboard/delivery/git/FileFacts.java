package dev.workboard.delivery.git;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What has become of one file, apart from its lines.
 *
 * @param bytes its size, unless it was deleted or is a submodule
 * @param modeChange such as {@code 100644 to 100755}
 */
public record FileFacts(
        String path,
        @Nullable String formerPath,
        Kind kind,
        @Nullable Long bytes,
        @Nullable Long formerBytes,
        @Nullable String modeChange) {
    public enum Kind {
        ADDED,
        DELETED,
        RENAMED,
        MODIFIED
    }

    @SuppressWarnings("ArrayRecordComponent") // it is never compared
    private record Raw(String[] fields, @Nullable String formerPath, String path) {}

    /** Lists the first files that differ, in the order of Git's patch, or only the one at a path. */
    static List<FileFacts> of(BareRepository store, String from, String commit, @Nullable String only, int most)
            throws IOException {
        Iterator<String> records = store.git
                .names("diff-tree", "-r", "-M", "-z", "--ignore-submodules=none", from, commit)
                .iterator();
        List<Raw> files = new ArrayList<>();
        while (records.hasNext() && files.size() < most) {
            String[] fields = records.next().substring(1).split(" ", -1);
            Raw file = new Raw(fields, fields[4].startsWith("R") ? records.next() : null, records.next());
            if (only == null || only.equals(file.path)) {
                files.add(file);
            }
        }
        Iterator<String> sizes = store.git
                .reading(files.stream()
                        .map(file -> file.fields[2] + "\n" + file.fields[3] + "\n")
                        .collect(joining()))
                .run("cat-file", "--batch-check=%(objectsize)")
                .lines()
                .iterator();
        List<FileFacts> facts = new ArrayList<>();
        for (Raw file : files) {
            Long formerBytes = sizeIn(sizes.next());
            Kind kind = switch (file.fields[4].charAt(0)) {
                case 'A' -> Kind.ADDED;
                case 'D' -> Kind.DELETED;
                case 'R' -> Kind.RENAMED;
                default -> Kind.MODIFIED;
            };
            boolean sameMode = kind == Kind.ADDED || kind == Kind.DELETED || file.fields[0].equals(file.fields[1]);
            facts.add(new FileFacts(
                    file.path,
                    file.formerPath,
                    kind,
                    sizeIn(sizes.next()),
                    formerBytes,
                    sameMode ? null : file.fields[0] + " to " + file.fields[1]));
        }
        return facts;
    }

    private static @Nullable Long sizeIn(String answer) {
        return answer.matches("\\d+") ? Long.valueOf(answer) : null;
    }
}

package dev.workboard.delivery.git;

import java.util.ArrayList;
import java.util.List;

/** How one path differs between two trees. A side on which it is missing does not {@linkplain TreeEntry#exists exist}. */
public record FileChange(TreeEntry before, TreeEntry after) {
    /** Reads the records of a diff in Git's raw format, with no renames. */
    public static List<FileChange> parse(List<String> records) {
        List<FileChange> changes = new ArrayList<>();
        for (int next = 0; next + 1 < records.size(); next += 2) {
            String[] fields = records.get(next).substring(1).split(" ", -1);
            GitPath path = new GitPath(records.get(next + 1));
            changes.add(new FileChange(
                    new TreeEntry(fields[0], fields[2], 0, path), new TreeEntry(fields[1], fields[3], 0, path)));
        }
        return changes;
    }

    public GitPath path() {
        return after.path();
    }
}

package dev.workboard.delivery.git;

import dev.workboard.domain.Text;
import java.io.IOException;
import java.util.List;

/**
 * The outcome of putting a change on another commit.
 *
 * @param tree has Git's markers where text is in conflict
 * @param stages the sides of each conflict, as an index would hold them
 */
public record Merge(String tree, boolean clean, List<TreeEntry> stages) {
    /**
     * Applies what a commit changes on its base to another commit, as a cherry-pick does. Unlike a merge, that brings back nothing
     * which was taken out of the branch's history meanwhile. The attributes of {@code onto} choose the merge drivers.
     */
    public static Merge apply(BareRepository repository, String commit, String base, String onto) throws IOException {
        if (base.equals(onto)) {
            return new Merge(repository.treeOf(commit), true, List.of());
        }
        try (AttributeFiles attributes = AttributeFiles.of(repository, onto)) {
            Git.Result merged = attributes
                    .git()
                    .attemptRecords(
                            "merge-tree",
                            "--write-tree",
                            "--no-messages",
                            "-z",
                            repository.commit(onto, base, null),
                            commit);
            List<String> records = merged.records();
            if (merged.status() > 1 || records.isEmpty()) {
                throw new IOException("git merge-tree, which needs Git 2.38 or newer, failed: " + merged.complaint());
            }
            return new Merge(
                    records.get(0),
                    merged.status() == 0,
                    records.stream().skip(1).map(TreeEntry::parse).toList());
        }
    }

    public List<String> conflicts() {
        return stages.stream().map(entry -> entry.path().toString()).distinct().toList();
    }

    /** Says why a change that does not apply is returned. */
    public String describeConflict() {
        return "The change conflicts with the branch's tip in "
                + (stages.isEmpty() ? "a renamed folder" : Text.some(conflicts(), 50)) + ".";
    }
}

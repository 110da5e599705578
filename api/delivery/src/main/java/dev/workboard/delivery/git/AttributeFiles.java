package dev.workboard.delivery.git;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Git reads attributes only from files. This is a folder that holds those of a commit and nothing else, for the commands that need them. */
public record AttributeFiles(Path folder, Git git) implements AutoCloseable {
    private static final int LONGEST = 1 << 20;
    private static final String EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

    public static AttributeFiles of(BareRepository repository, String commit) throws IOException {
        Path folder = Files.createTempDirectory(repository.folder, "scratch");
        BlobReader.each(
                repository,
                FileChange.parse(repository.git.records(
                                "diff-tree",
                                "-r",
                                "-z",
                                "--no-renames",
                                EMPTY_TREE,
                                commit,
                                "--",
                                ":(glob)**/.gitattributes"))
                        .stream()
                        .map(FileChange::after)
                        .filter(TreeEntry::isFile)
                        .toList(),
                (entry, content, size) -> {
                    Path file = folder.resolve(entry.path().toString()).normalize();
                    if (file.startsWith(folder)) {
                        Files.createDirectories(file.getParent());
                        Files.write(file, content.readNBytes((int) Math.min(size, LONGEST)));
                    }
                });
        return new AttributeFiles(folder, repository.git.in(folder).with(Map.of("GIT_WORK_TREE", folder.toString())));
    }

    /** Returns the filter of each of some paths that has one, by the attributes in the folder where {@code git} works. */
    public static Map<GitPath, String> filtersOf(Git git, Collection<GitPath> paths) throws IOException {
        Map<GitPath, String> filters = new LinkedHashMap<>();
        List<String> answers = paths.isEmpty()
                ? List.of()
                : git.readingRecords(paths.stream().map(GitPath::bytes))
                        .records("check-attr", "-z", "--stdin", "filter");
        for (int next = 0; next + 2 < answers.size(); next += 3) {
            if (!answers.get(next + 2).matches("unspecified|unset|set")) {
                filters.put(new GitPath(answers.get(next)), answers.get(next + 2));
            }
        }
        return filters;
    }

    @Override
    public void close() throws IOException {
        Folders.remove(folder);
    }
}

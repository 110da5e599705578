package dev.workboard.delivery.git;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Git reads attributes only from files. This is a folder that holds those of a commit and nothing else, for the commands that need them. */
public record AttributeFiles(Path folder, Git git) implements AutoCloseable {
    private static final int LONGEST = 1 << 20;

    public static AttributeFiles of(BareRepository repository, String commit) throws IOException {
        Path folder = Files.createTempDirectory(repository.folder, "scratch");
        BlobReader.each(
                repository,
                repository.entries(commit).stream()
                        .filter(entry ->
                                entry.isFile() && entry.path().fileName().equals(".gitattributes"))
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

    @Override
    public void close() throws IOException {
        Folders.remove(folder);
    }
}

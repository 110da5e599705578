package dev.workboard.delivery.git;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Carries the objects of Git LFS, which lie beside a repository's own and travel apart from them. */
public final class LargeFiles {
    private static final Pattern POINTER = Pattern.compile("^\\+?oid sha256:(\\p{XDigit}{64})$", Pattern.MULTILINE);
    private static final int AT_A_TIME = 500;

    private LargeFiles() {}

    /** Returns the file for which a blob's text stands, if it is a pointer and the repository has that file. */
    public static Optional<Path> behind(BareRepository repository, String text) {
        return text.startsWith("version https://git-lfs")
                ? POINTER.matcher(text)
                        .results()
                        .map(found -> fileOf(repository.folder, found.group(1)))
                        .filter(Files::exists)
                        .findFirst()
                : Optional.empty();
    }

    /** Sends the remote those of a commit's new large files that this repository or its lender has, and returns their ids. */
    public static List<String> push(BareRepository repository, String base, String commit) throws IOException {
        if (repository.withLenders().noneMatch(having -> Files.isDirectory(having.folder.resolve("lfs/objects")))) {
            return List.of();
        }
        List<String> ids = new ArrayList<>();
        for (MatchResult pointer : POINTER.matcher(repository.git.run(
                        "diff-tree", "-r", "-p", "-U0", "--text", "--no-renames", "-G^oid sha256:", base, commit))
                .results()
                .toList()) {
            String id = pointer.group(1);
            Optional<BareRepository> having = repository
                    .withLenders()
                    .filter(candidate -> Files.exists(fileOf(candidate.folder, id)))
                    .findFirst();
            if (having.isPresent() && !ids.contains(id)) {
                copy(List.of(id), having.get(), repository.folder);
                ids.add(id);
            }
        }
        // Git LFS reads its remote's address from the .lfsconfig of this commit.
        if (!ids.isEmpty() && repository.kept("tip").filter(base::equals).isEmpty()) {
            repository.keep("tip", base);
        }
        for (int start = 0; start < ids.size(); start += AT_A_TIME) {
            Git.Result pushed = repository
                    .git
                    .within(Duration.ofMinutes(30))
                    .attempt(Stream.concat(
                                    Stream.of("lfs", "push", "--object-id", "origin"),
                                    ids.stream().skip(start).limit(AT_A_TIME))
                            .toArray(String[]::new));
            if (pushed.status() != 0) {
                throw new IOException("Git LFS could not send the change's large files to the remote. "
                        + Remote.oneLine(pushed.complaint()));
            }
        }
        return ids;
    }

    /** Copies large files to the repository in another folder. */
    public static void copy(List<String> ids, BareRepository from, Path to) throws IOException {
        for (String id : ids) {
            Path copy = fileOf(to, id);
            if (Files.exists(copy)) {
                continue;
            }
            Path partial = Files.createTempFile(Files.createDirectories(to.resolve("lfs/tmp")), "copy", null);
            Files.createDirectories(copy.getParent());
            Files.move(
                    Files.copy(fileOf(from.folder, id), partial, StandardCopyOption.REPLACE_EXISTING),
                    copy,
                    StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private static Path fileOf(Path repository, String id) {
        return repository
                .resolve("lfs/objects")
                .resolve(id.substring(0, 2))
                .resolve(id.substring(2, 4))
                .resolve(id);
    }
}

package dev.workboard.delivery.check;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.git.Git;
import dev.workboard.delivery.git.GitPath;
import dev.workboard.delivery.git.TreeEntry;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.Json;
import dev.workboard.domain.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The files of a worktree on which its repository's setup depends.
 *
 * @param digest stands for their contents, the setup's command and the search path for programs
 */
record SetupInputs(Worktree worktree, List<String> paths, String digest) {
    /**
     * Returns nothing if the settings name no inputs, or if the worktree's differ from those of a commit of the branch and of the person's
     * checkout. Other untracked files are no inputs. So nothing that a worker or a check has written is ever part of a result that others get.
     */
    static Optional<SetupInputs> of(
            CheckSuite.Host host, CheckSuite.Definition definition, Worktree worktree, String base) throws IOException {
        if (definition.setup() == null || definition.setupInputs().isEmpty()) {
            return Optional.empty();
        }
        Git git = worktree.git();
        if (git.attempt(limitedTo(definition, "diff-index", "--quiet", base)).status() != 0) {
            return Optional.empty();
        }
        Map<String, String> versions = new TreeMap<>();
        for (String record : git.records(limitedTo(definition, "ls-files", "-z", "--stage"))) {
            TreeEntry entry = TreeEntry.parse(record);
            if (!entry.isSubmodule()) {
                versions.put(entry.path().toString(), entry.mode() + " " + entry.object());
            }
        }
        for (String path : copiedInputs(definition)) {
            Path original = requireNonNull(definition.checkout()).resolve(path);
            if (!versions.containsKey(path) && Files.isRegularFile(original)) {
                Path copy = worktree.folder().resolve(path);
                if (!Files.isRegularFile(copy, NOFOLLOW_LINKS) || Files.mismatch(original, copy) >= 0) {
                    return Optional.empty();
                }
                versions.put(path, git.run("hash-object", "--no-filters", "--", original.toString()));
            }
        }
        return Optional.of(new SetupInputs(
                worktree,
                List.copyOf(versions.keySet()),
                Sha256.hex(Json.MAPPER.writeValueAsBytes(Arrays.asList(
                        definition.setup(),
                        definition.isolate(),
                        host.inherited().get("PATH"),
                        versions)))));
    }

    /** An ignored file that the settings copy in, such as {@code .npmrc}, is an input if it is named in full. */
    private static List<String> copiedInputs(CheckSuite.Definition definition) {
        return definition.setupInputs().stream()
                .filter(path -> definition.checkout() != null
                        && definition.copied().stream()
                                .anyMatch(copy -> GitPath.of(path).isWithin(GitPath.of(copy))))
                .toList();
    }

    private static String[] limitedTo(CheckSuite.Definition definition, String... command) {
        return Stream.of(
                        Stream.of(command),
                        Stream.of("--"),
                        definition.setupInputs().stream().map(glob -> ":(glob)" + glob))
                .flatMap(words -> words)
                .toArray(String[]::new);
    }

    /** Fills an empty folder with the files. It also gets an empty repository, so that a script which installs Git hooks finds no other. */
    void copyTo(Path folder) throws IOException {
        for (String path : paths) {
            Files.createDirectories(folder.resolve(path).getParent());
            Folders.copy(worktree.inside(path), folder.resolve(path));
        }
        new Git(folder).run("init", "--quiet", "--template=");
    }
}

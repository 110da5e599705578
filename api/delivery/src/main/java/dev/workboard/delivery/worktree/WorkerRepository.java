package dev.workboard.delivery.worktree;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.git.Git;
import dev.workboard.delivery.git.GitPath;
import dev.workboard.delivery.git.TreeEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The {@code .git} in a worktree. It lets whoever works there use Git as usual, and they may change it at will. So Workboard never runs
 * Git in it, and reads its index, its head and its commits only as data.
 */
record WorkerRepository(Path folder) {
    private static final long LARGEST_FILE = 256L << 20;
    private static final long LARGEST_TEXT = 16L << 20;

    private static final Map<String, String> OWN_CONFIG = Map.of(
            "core.repositoryformatversion", "0",
            "core.bare", "false",
            "core.splitindex", "false",
            "commit.gpgsign", "false",
            "tag.gpgsign", "false",
            "gc.auto", "0",
            "maintenance.auto", "false");

    private Path own() {
        return folder.resolve(".git");
    }

    void remove() throws IOException {
        Folders.remove(own());
    }

    /** Makes it anew. It borrows the clone's objects, and gets copies of those that only the worktree's store has. */
    void create(Layout layout, BareRepository clone, BareRepository store, Path index) throws IOException {
        remove();
        Path own = Files.createDirectory(own());
        for (Path objects : Folders.list(store.objects())) {
            Folders.copy(
                    objects, Files.createDirectories(own.resolve("objects")).resolve(objects.getFileName()));
        }
        clone.lendObjectsTo(own);
        Files.createDirectories(own.resolve("refs/heads"));
        Files.createDirectories(own.resolve("hooks"));
        Files.writeString(Files.createDirectory(own.resolve("info")).resolve("exclude"), layout.excludes());
        Files.writeString(own.resolve("info/attributes"), layout.attributes());
        Map<String, String> refs = new TreeMap<>(layout.refs());
        if (!layout.branch().isEmpty()) {
            refs.put("refs/heads/" + layout.branch(), layout.head());
        }
        Files.writeString(
                own.resolve("packed-refs"),
                refs.entrySet().stream()
                        .map(ref -> ref.getValue() + " " + ref.getKey() + "\n")
                        .collect(joining()));
        Files.writeString(
                own.resolve("HEAD"),
                (layout.branch().isEmpty() ? layout.head() : "ref: refs/heads/" + layout.branch()) + "\n");
        Files.writeString(
                own.resolve("config"),
                Stream.of(layout.config(), OWN_CONFIG)
                        .flatMap(config -> config.entrySet().stream())
                        .map(WorkerRepository::configLines)
                        .collect(joining()));
        Files.copy(index, own.resolve("index"), StandardCopyOption.COPY_ATTRIBUTES);
        if (!layout.conflicts().isEmpty()) {
            store.git
                    .with(Map.of("GIT_INDEX_FILE", own.resolve("index").toString()))
                    .readingRecords(Stream.concat(
                                    layout.conflicts().stream().map(side -> TreeEntry.absent(side.path())),
                                    layout.conflicts().stream())
                            .map(TreeEntry::format))
                    .run("update-index", "-z", "--index-info");
        }
    }

    private static String configLines(Map.Entry<String, String> setting) {
        String key = setting.getKey();
        int first = key.indexOf('.');
        int last = key.lastIndexOf('.');
        return "[" + key.substring(0, first) + (first == last ? "" : " " + quoted(key.substring(first + 1, last)))
                + "]\n\t" + key.substring(last + 1) + " = " + quoted(setting.getValue()) + "\n";
    }

    static String quoted(String text) {
        return "\"" + text.replaceAll("[\\\\\"]", "\\\\$0").replace("\n", "\\n") + "\"";
    }

    boolean exists() {
        return Files.exists(own(), NOFOLLOW_LINKS);
    }

    /** Copies its index to a file, and returns false if it has none. */
    boolean copyIndexTo(Path copy) throws IOException {
        Path index = own().resolve("index");
        if (!Files.isDirectory(own(), NOFOLLOW_LINKS)
                || !Files.isRegularFile(index, NOFOLLOW_LINKS)
                || !Files.isReadable(index)
                || Files.size(index) > LARGEST_FILE) {
            return false;
        }
        Files.copy(index, copy, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
        return true;
    }

    /** Returns the commit that it is at. The {@code .git} of a submodule that the worker has added is a file that names a folder. */
    Optional<String> head() throws IOException {
        String pointer = text(own());
        Path repository =
                pointer.startsWith("gitdir: ") ? folder.resolve(pointer.substring("gitdir: ".length())) : own();
        String head = text(repository.resolve("HEAD"));
        return head.startsWith("ref: ")
                ? resolve(repository, head.substring("ref: ".length()))
                : Optional.of(head).filter(WorkerRepository::isCommit);
    }

    /** Makes a repository that has just been created a sparse checkout, which lacks these paths. */
    void leaveOut(List<GitPath> paths, Git git) throws IOException {
        Files.writeString(
                own().resolve("info/sparse-checkout"),
                paths.stream()
                        .map(path -> "!/"
                                + path.bytes()
                                        .replaceAll("[\\\\*?\\[ ]", "\\\\$0")
                                        .replaceAll("[\r\n]", "?") + "\n")
                        .collect(joining("", "/*\n", "")),
                ISO_8859_1);
        Files.writeString(
                own().resolve("config"),
                configLines(Map.entry("core.sparsecheckout", "true")),
                StandardOpenOption.APPEND);
        git.with(Map.of("GIT_INDEX_FILE", own().resolve("index").toString()))
                .readingRecords(paths.stream().map(GitPath::bytes))
                .run("update-index", "--skip-worktree", "-z", "--stdin");
    }

    boolean hasStash() throws IOException {
        return resolve(own(), "refs/stash").isPresent();
    }

    private static Optional<String> resolve(Path repository, String ref) throws IOException {
        return Stream.concat(
                        Stream.of(text(repository.resolve(ref))),
                        text(repository.resolve("packed-refs"))
                                .lines()
                                .filter(line -> line.endsWith(" " + ref))
                                .map(line -> line.substring(0, line.indexOf(' '))))
                .filter(WorkerRepository::isCommit)
                .findFirst();
    }

    private static boolean isCommit(String text) {
        return text.matches("[0-9a-f]{40}");
    }

    private static String text(Path file) throws IOException {
        return Files.isRegularFile(file, NOFOLLOW_LINKS) && Files.isReadable(file) && Files.size(file) <= LARGEST_TEXT
                ? Folders.read(file).replace('\0', ' ').strip()
                : "";
    }

    /** Returns what the worker wrote in its commits on a base. */
    Optional<String> message(BareRepository store, String base) throws IOException {
        Optional<String> head = head();
        return head.isEmpty()
                ? Optional.empty()
                : BareRepository.chosenMessage(
                        store.git.with(Map.of(
                                "GIT_ALTERNATE_OBJECT_DIRECTORIES",
                                quoted(own().resolve("objects").toString()))),
                        base,
                        head.get());
    }
}

package dev.workboard.delivery.change;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.BlobReader;
import dev.workboard.delivery.git.FileChange;
import dev.workboard.delivery.git.GitPath;
import dev.workboard.delivery.git.LargeFiles;
import dev.workboard.delivery.git.TreeEntry;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Flag;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Looks through a change, before any of it is stored, for what plainly is not source. What its base has already is not held against it. */
final class FileScreen {
    private static final int CHUNK = 1 << 20;
    private static final int MOST_FINDS_A_FILE = 1000;
    private static final int MOST_LINKS_FOLLOWED = 40;

    private static final Pattern LEFTOVERS = Pattern.compile(
            "(.*/)?([^/]+\\.(orig|rej|bak|sw[op]|tmp)|[^/]+~|#[^/]+#|\\.#[^/]+|\\.DS_Store|Thumbs\\.db|nohup\\.out|(npm|yarn|pnpm)-(debug|error)\\.log|hs_err_pid\\d+\\.log|[^/]+_(BACKUP|BASE|LOCAL|REMOTE)_\\d+(\\.\\w+)?)");

    /** Installed packages are named by their folder, and not by each of their thousands of files. */
    private static final Pattern PACKAGES =
            Pattern.compile("((?:.*?/)??(?:node_modules|__pycache__|\\.venv|\\.pytest_cache|\\.mypy_cache|\\.tox)/).*");

    /** The first bytes of ELF, Mach-O, a Java class, WebAssembly, a static library and a Windows program. */
    private static final Pattern PROGRAMS = Pattern.compile(
            "(?s)\\x7FELF|\\xFE\\xED\\xFA[\\xCE\\xCF]|[\\xCE\\xCF]\\xFA\\xED\\xFE|\\xCA\\xFE\\xBA\\xBE|\\x00asm|!<arch>\\n|MZ.{58}..\\x00\\x00");

    private static final Pattern CONFLICT = Pattern.compile("^(<{7}|>{7}) .{0,200}", Pattern.MULTILINE);

    private final BareRepository store;
    private final String base;
    private final String commit;
    private final Set<Flag> flags = new LinkedHashSet<>();

    private FileScreen(BareRepository store, String base, String commit) {
        this.store = store;
        this.base = base;
        this.commit = commit;
    }

    /** {@code encrypted} are the paths that a filter encrypts, which may therefore be named as secrets. */
    static List<Flag> of(
            BareRepository store, String base, String commit, List<FileChange> changes, Set<GitPath> encrypted)
            throws IOException {
        FileScreen screen = new FileScreen(store, base, commit);
        List<FileChange> present =
                changes.stream().filter(change -> change.after().exists()).toList();
        screen.lookAtNames(Values.without(present, change -> change.before().exists()), encrypted);
        screen.lookAtLinks(present.stream()
                .map(FileChange::after)
                .filter(TreeEntry::isLink)
                .toList());
        // A file that was only moved has nothing new in it.
        Set<String> known =
                changes.stream().map(change -> change.before().object()).collect(Collectors.toSet());
        screen.lookInside(present.stream()
                .filter(change -> change.after().isFile()
                        && !known.contains(change.after().object()))
                .toList());
        return List.copyOf(screen.flags);
    }

    private void lookAtNames(List<FileChange> added, Set<GitPath> encrypted) throws IOException {
        Set<String> packages = new TreeSet<>();
        for (FileChange change : added) {
            String path = change.path().toString();
            Matcher inPackages = PACKAGES.matcher(path);
            if (SecretPatterns.isNamedAsOne(path) && !encrypted.contains(change.path())) {
                flags.add(new Flag(Flag.Kind.SECRET, path));
            } else if (inPackages.matches()) {
                packages.add(inPackages.group(1));
            } else if (LEFTOVERS.matcher(path).matches()) {
                flags.add(new Flag(Flag.Kind.LEFTOVER, path));
            }
        }
        for (String folder : packages) {
            if (store.git.attempt("cat-file", "-e", base + ":" + folder).status() != 0) {
                flags.add(new Flag(Flag.Kind.LEFTOVER, folder));
            }
        }
    }

    private void lookAtLinks(List<TreeEntry> changed) throws IOException {
        if (changed.isEmpty()) {
            return;
        }
        Map<String, String> links = new HashMap<>();
        BlobReader.each(
                store,
                store.entries(commit).stream().filter(TreeEntry::isLink).toList(),
                (link, content, size) -> links.put(
                        link.path().toString(), new String(content.readNBytes((int) Math.min(size, 4096)), UTF_8)));
        changed.stream()
                .map(link -> link.path().toString())
                .filter(path -> leadsOut(path, links))
                .forEach(path -> flags.add(new Flag(Flag.Kind.OUTSIDE_LINK, path)));
    }

    /** Follows a path through a tree's links, as the file system would. A path into {@code .git} leads out of the repository's files too. */
    static boolean leadsOut(String path, Map<String, String> links) {
        Deque<String> reached = new ArrayDeque<>();
        Deque<String> ahead = new ArrayDeque<>(List.of(path.split("/", -1)));
        for (int followed = 0; !ahead.isEmpty() && followed < MOST_LINKS_FOLLOWED; ) {
            String step = ahead.removeFirst();
            if (step.equalsIgnoreCase(".git") || (step.equals("..") && reached.pollLast() == null)) {
                return true;
            }
            if (!step.matches("\\.{0,2}")) {
                reached.addLast(step);
                String target = links.get(String.join("/", reached));
                if (target != null && target.startsWith("/")) {
                    return true;
                } else if (target != null) {
                    followed++;
                    reached.removeLast();
                    new ArrayDeque<>(List.of(target.split("/", -1)))
                            .descendingIterator()
                            .forEachRemaining(ahead::addFirst);
                }
            }
        }
        return false;
    }

    /** What a file's content was found to hold. */
    private record Find(Flag.Kind kind, String text) {}

    private void lookInside(List<FileChange> changed) throws IOException {
        Map<GitPath, Set<Find>> finds = new LinkedHashMap<>();
        BlobReader.each(store, changed.stream().map(FileChange::after).toList(), (file, content, size) -> {
            Set<Find> found = scan(content, size);
            if (!found.isEmpty()) {
                finds.put(file.path(), found);
            }
        });
        BlobReader.each(
                store,
                changed.stream()
                        .map(FileChange::before)
                        .filter(old -> old.isFile() && finds.containsKey(old.path()))
                        .toList(),
                (file, content, size) -> requireNonNull(finds.get(file.path())).removeAll(scan(content, size)));
        finds.forEach((path, found) -> found.stream()
                .filter(find -> find.kind == Flag.Kind.SECRET
                        || !PACKAGES.matcher(path.toString()).matches())
                .forEach(find -> flags.add(new Flag(find.kind, path.toString()))));
    }

    /** Reads a file in pieces that overlap. Of a pointer of Git LFS it reads the large file. */
    private Set<Find> scan(InputStream content, long size) throws IOException {
        Set<Find> found = new HashSet<>();
        String text = "";
        for (long read = 0; read < size && found.size() < MOST_FINDS_A_FILE; read += CHUNK) {
            text = text.substring(Math.max(0, text.length() - SecretPatterns.LONGEST))
                    + new String(content.readNBytes((int) Math.min(CHUNK, size - read)), ISO_8859_1);
            Optional<Path> large = size < SecretPatterns.LONGEST ? LargeFiles.behind(store, text) : Optional.empty();
            if (large.isPresent() && Files.size(large.get()) != size) {
                try (InputStream whole = Files.newInputStream(large.get())) {
                    return scan(whole, Files.size(large.get()));
                }
            }
            if (read == 0 && PROGRAMS.matcher(text).lookingAt()) {
                found.add(new Find(Flag.Kind.COMPILED_PROGRAM, ""));
            }
            SecretPatterns.in(text)
                    .limit(MOST_FINDS_A_FILE)
                    .forEach(secret -> found.add(new Find(Flag.Kind.SECRET, secret)));
            CONFLICT.matcher(text)
                    .results()
                    .limit(MOST_FINDS_A_FILE)
                    .forEach(marker -> found.add(new Find(Flag.Kind.LEFTOVER, marker.group())));
        }
        return found;
    }
}

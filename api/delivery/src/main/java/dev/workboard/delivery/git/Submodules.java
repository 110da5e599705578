package dev.workboard.delivery.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.workboard.domain.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.locks.Lock;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Fetches submodules into the clone of the repository that has them. Their objects lie beside its own, and their refs under a name for
 * each source, so that one folder of objects serves a worktree and one pack serves a runner.
 */
public record Submodules(Remote remote) {
    /** Two fetches of one submodule would fail on each other's refs, so those of a clone take turns. */
    private static final LoadingCache<Path, Lock> FETCHES = Locks.byKey();
    /**
     * A submodule as a commit declares it.
     *
     * @param url the address in {@code .gitmodules}, made absolute
     * @param wanted is false if it is set never to be updated
     * @param optional whether a worktree can do without it, because the person's own checkout does
     * @param sources where it may be fetched from, the best first
     */
    public record Declared(
            String name,
            String path,
            String commit,
            String url,
            boolean wanted,
            boolean optional,
            List<String> sources) {}

    /** Lists the submodules of a commit of the repository itself. */
    public List<Declared> of(BareRepository repository, String commit) throws IOException {
        SourceCheckout checkout = remote.checkout();
        String upstream = checkout == null
                ? remote.url()
                : remote.copy().settings.values().getOrDefault("remote.origin.url", remote.url());
        return of(repository, commit, upstream, "");
    }

    /** Lists the submodules of a commit of the submodule at {@code prefix}, which is empty or ends with a slash. */
    public List<Declared> of(BareRepository repository, String commit, String parentUrl, String prefix)
            throws IOException {
        Map<String, String> declared = declarations(repository.git, "--blob", commit + ":.gitmodules");
        if (declared.isEmpty()) {
            return List.of();
        }
        Map<String, String> commits = repository.entries(commit).stream()
                .filter(TreeEntry::isSubmodule)
                .collect(Collectors.toMap(entry -> entry.path().toString(), TreeEntry::object));
        Map<String, String> operators =
                prefix.isEmpty() ? remote.copy().settings.values() : Map.of();
        List<Declared> all = new ArrayList<>();
        declared.forEach((key, path) -> {
            String section = key.substring(0, key.lastIndexOf('.'));
            String pinned = key.endsWith(".path") ? commits.remove(path) : null;
            if (pinned != null) {
                String url = absolute(declared.getOrDefault(section + ".url", ""), parentUrl);
                Optional<Path> own = Optional.ofNullable(remote.checkout())
                        .map(checkout -> checkout.top().resolve(prefix + path));
                boolean hasOwn = own.filter(folder -> Files.exists(folder.resolve(".git")))
                        .isPresent();
                all.add(new Declared(
                        section.substring("submodule.".length()),
                        path,
                        pinned,
                        url,
                        hasOwn
                                || !"none"
                                        .equals(operators.getOrDefault(
                                                section + ".update", declared.get(section + ".update"))),
                        own.isPresent() && !hasOwn,
                        Stream.concat(
                                        own.filter(folder -> hasOwn).map(Path::toString).stream(),
                                        Stream.of(operators.getOrDefault(section + ".url", url)))
                                .toList()));
            }
        });
        return all;
    }

    /** Reads a {@code .gitmodules}, from a {@code --blob} or a {@code --file}. One that is missing or broken declares nothing. */
    public static Map<String, String> declarations(Git git, String from, String name) throws IOException {
        Map<String, String> declared = new LinkedHashMap<>();
        git
                .attempt("config", from, name, "--no-includes", "-z", "--get-regexp", "^submodule\\..+\\.")
                .records()
                .stream()
                .map(entry -> entry.split("\n", 2))
                .filter(entry -> entry.length == 2)
                .forEach(entry -> declared.put(entry[0], entry[1]));
        return declared;
    }

    private static String absolute(String url, String parent) {
        String base = parent.replaceFirst("/+$", "") + "/";
        String rest = url;
        while (rest.startsWith("./") || rest.startsWith("../")) {
            base = rest.startsWith("../") ? base.replaceFirst("[^/:]+/$", "") : base;
            rest = rest.substring(rest.indexOf('/') + 1);
        }
        return rest.equals(url) ? url : base + rest;
    }

    /**
     * Returns the source whose branches or tags have the submodule's commit, and fetches if need be. It returns nothing if none has it,
     * and throws if one that might could not be reached.
     */
    public Optional<String> locate(Declared submodule) throws IOException {
        for (String source : submodule.sources) {
            if (has(source, submodule.commit)) {
                return Optional.of(source);
            }
        }
        Lock lock = FETCHES.get(remote.copy().folder);
        Locks.acquire(lock);
        try {
            return fetchFromAny(submodule);
        } finally {
            lock.unlock();
        }
    }

    private Optional<String> fetchFromAny(Declared submodule) throws IOException {
        IOException unreachable = null;
        for (String source : submodule.sources) {
            Git.Result fetched = fetch(
                    submodule,
                    source,
                    "+refs/heads/*:" + refsOf(source) + "heads/*",
                    "+refs/tags/*:" + refsOf(source) + "tags/*");
            if (fetched.status() != 0) {
                unreachable = new IOException("The submodule " + submodule.path + " cannot be fetched: "
                        + Remote.oneLine(fetched.complaint()));
            } else if (has(source, submodule.commit) || fetchUnnamed(submodule, source)) {
                return Optional.of(source);
            }
        }
        if (unreachable != null) {
            throw unreachable;
        }
        return Optional.empty();
    }

    /** A submodule is often pinned to a commit that no branch has. Git would not ask for one that the clone has from elsewhere. */
    private boolean fetchUnnamed(Declared submodule, String source) throws IOException {
        return !remote.copy().isAncestor(submodule.commit, "refs/workboard/tip")
                && fetch(
                                        submodule,
                                        source,
                                        "+" + submodule.commit + ":" + refsOf(source) + "pinned/" + submodule.commit)
                                .status()
                        == 0;
    }

    private Git.Result fetch(Declared submodule, String source, String... refspecs) throws IOException {
        // An address from a commit is held to Git's stricter rule for submodules, which refuses local paths unless the
        // operator allows them.
        boolean fromCommit =
                source.equals(submodule.url) && !remote.copy().settings.values().containsValue(source);
        return remote.copy()
                .git
                .within(Duration.ofMinutes(30))
                .with(Map.of("GIT_PROTOCOL_FROM_USER", fromCommit ? "0" : "1"))
                .attempt(Stream.concat(
                                Stream.of(
                                        "fetch",
                                        "--quiet",
                                        "--no-tags",
                                        "--update-shallow",
                                        "--no-recurse-submodules",
                                        "--no-write-fetch-head",
                                        "--",
                                        source),
                                Stream.of(refspecs))
                        .toArray(String[]::new));
    }

    private boolean has(String source, String commit) throws IOException {
        return !remote.copy()
                .git
                .attempt("for-each-ref", "--count=1", "--contains", commit, refsOf(source))
                .output()
                .isEmpty();
    }

    /** Returns a source's branches and tags, under the names that a clone of it would give them. */
    public Map<String, String> refs(String source) throws IOException {
        Map<String, String> refs = new TreeMap<>();
        remote.copy()
                .refs(refsOf(source) + "heads/")
                .forEach((name, commit) -> refs.put("refs/remotes/origin/" + name, commit));
        remote.copy().refs(refsOf(source) + "tags/").forEach((name, tag) -> refs.put("refs/tags/" + name, tag));
        return refs;
    }

    private static String refsOf(String source) {
        return "refs/workboard/modules/" + Sha256.hex(source.getBytes(UTF_8)).substring(0, 16) + "/";
    }
}

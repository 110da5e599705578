package dev.workboard.setup.checkout;

import dev.workboard.client.CommandFailure;
import dev.workboard.client.PlainText;
import dev.workboard.delivery.git.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A Git repository on this machine, as it is seen from one of its folders.
 *
 * @param gitFolder the real path of the folder that all its worktrees share, which identifies it
 */
public record Checkout(Path folder, Path gitFolder) {
    /** This matches a URL, or the short form {@code user@host:path}. Its groups are a URL's host, its port if unusual, the short form's host, and the path. */
    private static final Pattern REMOTE = Pattern.compile(
            "(?:[\\w+]+://(?:[^/]*@)?([^/]+?)(?::(?:22|80|443)|(:\\d+))?/|(?:[^/]*@)?([^/:]+):)/*([^?]*?)(?:\\.git)?/*(?:\\?.*)?");

    /** How far a branch is behind its upstream, as of the last fetch. */
    record Lag(String upstream, long commits) {}

    /** Returns the checkout that a folder lies in. It fails if there is one that Git cannot read, which must not pass for none. */
    public static Optional<Checkout> around(Path folder) {
        try {
            return Optional.of(read(folder));
        } catch (IOException e) {
            if (Stream.iterate(folder, Objects::nonNull, Path::getParent)
                    .anyMatch(above ->
                            Files.exists(above.resolve(".git/HEAD")) || Files.isRegularFile(above.resolve(".git")))) {
                throw new CommandFailure(
                        "Cannot tell which checkout this is, so choose a board with --board. "
                                + PlainText.oneLine(String.valueOf(e.getMessage())),
                        e);
            }
            return Optional.empty();
        }
    }

    /** Returns the repository at an address, if that is a path on this machine. */
    static Optional<Checkout> at(String url) {
        String path = url.replaceFirst("^file://", "");
        try {
            return path.startsWith("/") ? Optional.of(read(Path.of(path))) : Optional.empty();
        } catch (IOException notHere) {
            return Optional.empty();
        }
    }

    private static Checkout read(Path folder) throws IOException {
        String shared = new Git(folder).run("rev-parse", "--path-format=absolute", "--git-common-dir");
        return new Checkout(folder, Path.of(shared).toRealPath());
    }

    public boolean isAt(String url) {
        return at(url).filter(other -> other.gitFolder.equals(gitFolder)).isPresent();
    }

    /** A remote counts both as it is written and as Git expands it. */
    public boolean hasRemote(String url) {
        Optional<Checkout> local = at(url);
        return ask("remote")
                .lines()
                .flatMap(name -> Stream.concat(
                        ask("remote", "get-url", "--all", "--", name).lines(),
                        ask("config", "--get-all", "remote." + name + ".url").lines()))
                .distinct()
                .anyMatch(remote -> local.map(other -> other.isAt(absolute(remote)))
                        .orElseGet(() -> hostAndPath(remote).equals(hostAndPath(url))));
    }

    private String absolute(String remote) {
        return remote.contains(":") || remote.startsWith("/")
                ? remote
                : ask("rev-parse", "--show-toplevel") + "/" + remote;
    }

    /** Leaves out what differs between the addresses of one remote: the protocol, the user and the ending. */
    private static String hostAndPath(String url) {
        Matcher parts = REMOTE.matcher(url);
        if (!parts.matches()) {
            return url;
        }
        String host = Objects.toString(parts.group(1), parts.group(3));
        return host.toLowerCase(Locale.ROOT) + Objects.toString(parts.group(2), "") + "/" + parts.group(4);
    }

    /** Returns the folder that holds all its files. A bare repository has none. */
    Optional<Path> top() {
        return Optional.of(ask("rev-parse", "--show-toplevel"))
                .filter(top -> !top.isEmpty())
                .map(Path::of);
    }

    /** Whether the last commit has a file of this folder just as it is now. */
    boolean hasCommitted(Path file) {
        String blob = ask("rev-parse", "--verify", "--quiet", "HEAD:./" + file.getFileName());
        return !blob.isEmpty() && blob.equals(ask("hash-object", "--", file.toString()));
    }

    /** Returns the branch that is checked out, which is empty if there is none. */
    String branch() {
        return ask("branch", "--show-current");
    }

    Optional<Lag> lagOf(String branch) {
        String upstream = branch + "@{upstream}";
        String commits = ask("rev-list", "--count", "refs/heads/" + branch + ".." + upstream, "--");
        return commits.isEmpty() || commits.equals("0")
                ? Optional.empty()
                : Optional.of(new Lag(ask("rev-parse", "--abbrev-ref", upstream), Long.parseLong(commits)));
    }

    /** Returns Git's answer, which is empty if it has none. */
    private String ask(String... arguments) {
        try {
            return new Git(folder).run(arguments);
        } catch (IOException none) {
            return "";
        }
    }
}

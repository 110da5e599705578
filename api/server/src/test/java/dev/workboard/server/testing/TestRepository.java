package dev.workboard.server.testing;

import static dev.workboard.testkit.JsonValues.map;

import dev.workboard.delivery.git.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** A checkout with one check, and the scripts that play its workers. The check runs {@code check.sh} in the traces, which at first fails on a file named bad. */
public final class TestRepository {
    public final Path traces;
    public final Path checkout;
    public final Git git;

    public TestRepository(Path folder) throws IOException {
        traces = Files.createDirectories(folder.resolve("traces"));
        checkout = Files.createDirectories(folder.resolve("app"));
        git = new Git(checkout)
                .with(Map.of(
                        "GIT_AUTHOR_NAME",
                        "Test",
                        "GIT_AUTHOR_EMAIL",
                        "test@example.com",
                        "GIT_COMMITTER_NAME",
                        "Test",
                        "GIT_COMMITTER_EMAIL",
                        "test@example.com"));
        git.run("init", "--quiet", "--initial-branch=main");
        Files.writeString(checkout.resolve(".gitignore"), "build\n");
        commit("shared.txt", "one\n");
        check("test ! -e bad");
    }

    /** Writes the settings, in which the repository is at {@code url}, and returns the server's environment. */
    public Map<String, String> configure(Path data, Path url, Object... more) throws IOException {
        Map<String, Object> repository = new HashMap<>(map(
                "url",
                url.toString(),
                "checks",
                map("test", List.of("sh", traces.resolve("check.sh").toString())),
                "protected",
                List.of("ci/**")));
        repository.putAll(map(more));
        JsonMapper.shared()
                .writeValue(
                        Files.createDirectories(data).resolve("workboard.yaml"),
                        map(
                                "runtime",
                                map(
                                        "command",
                                        List.of(
                                                "sh",
                                                Path.of("src/test/resources/coder.sh")
                                                        .toAbsolutePath()
                                                        .toString())),
                                "repositories",
                                map("app", repository)));
        return Map.of("TRACES", traces.toString());
    }

    public void commit(String file, String content) throws IOException {
        Files.createDirectories(checkout.resolve(file).getParent());
        Files.writeString(checkout.resolve(file), content);
        git.run("add", ".");
        git.run("commit", "--quiet", "-m", "Change " + file);
    }

    public void check(String script) throws IOException {
        Path next = Files.writeString(
                traces.resolve("next.sh"),
                "export TRACES='" + traces + "'\necho \"${PWD##*/} $(git rev-parse HEAD)\" >>\"$TRACES/checked\"\n"
                        + script + "\n");
        Files.move(next, traces.resolve("check.sh"), StandardCopyOption.ATOMIC_MOVE);
    }

    public void script(String title, String role, String script) throws IOException {
        Files.writeString(traces.resolve(title.replaceAll("[^A-Za-z0-9]", "") + "." + role), script + "\n");
    }

    public String trace(String name) throws IOException {
        return Files.readString(traces.resolve(name));
    }

    public long queueRuns() throws IOException {
        return trace("checked").lines().filter(line -> line.startsWith("queue")).count();
    }

    /** Returns the ids of the cards that have landed, oldest first. */
    public List<String> landed() throws IOException {
        return git.run("log", "--reverse", "--format=%(trailers:key=Workboard-Card,valueonly)", "main")
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
    }
}

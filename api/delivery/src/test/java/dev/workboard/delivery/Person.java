package dev.workboard.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.delivery.git.Remote;
import dev.workboard.delivery.worktree.Exclusions;
import dev.workboard.delivery.worktree.Layouts;
import dev.workboard.delivery.worktree.Worktree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A person with a home folder and a checkout, who uses plain Git through the shell. */
public final class Person {
    public final Path home;
    public final Path checkout;
    public final Map<String, String> environment;

    public Person(Path folder) throws IOException {
        home = Files.createDirectories(folder.resolve("home")).toRealPath();
        checkout = Files.createDirectories(home.resolve("app"));
        environment = Map.of(
                "PATH",
                System.getenv("PATH"),
                "HOME",
                home.toString(),
                "GIT_CONFIG_NOSYSTEM",
                "1",
                "LC_ALL",
                "C.UTF-8");
        sh(
                "git config --global user.name Tester; git config --global user.email tester@example.com; git init -qb main; git commit -q --allow-empty -m Start");
    }

    public String sh(String script) throws IOException {
        return sh(checkout, script);
    }

    /** Runs a script that must succeed, and returns what it printed. */
    public String sh(Path folder, String script) throws IOException {
        ProcessBuilder builder = new ProcessBuilder("sh", "-ec", script)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment);
        Process process = builder.start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        assertThat(process.onExit().join().exitValue())
                .as(script + "\n" + printed)
                .isZero();
        return printed;
    }

    public String commit(String script) throws IOException {
        return sh(script + "\ngit add -A 2>/dev/null; git commit -q --allow-empty -m Change; git rev-parse HEAD");
    }

    /** Opens Workboard's clone of the checkout, with the settings as they are now. */
    public Remote remote() throws IOException {
        return Remote.open(home.resolve("data/app.git"), checkout.toString(), "main", environment, null);
    }

    /** Returns a new worktree at the branch's tip. */
    public Worktree worktree(Remote remote, Exclusions exclusions) throws IOException {
        String tip = remote.fetch();
        Worktree worktree = new Worktree(remote.copy(), home.resolve("data/work/change"));
        worktree.reset(new Layouts(remote, remote.copy()).of(tip, tip, "work", exclusions));
        return worktree;
    }
}

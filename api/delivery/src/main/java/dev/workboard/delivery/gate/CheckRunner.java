package dev.workboard.delivery.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.delivery.git.Checkout;
import dev.workboard.delivery.git.Remote;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.node.config.Argv;
import dev.workboard.node.config.HostPaths;
import dev.workboard.node.config.Repository;
import dev.workboard.workers.isolation.Bubblewrap;
import dev.workboard.workers.isolation.Sandbox;
import dev.workboard.workers.runtime.ProcessTree;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Runs a repository's setup and checks on a clean checkout of a commit. */
public final class CheckRunner {
    private static final int KEPT_OF_FAILURE = 16 << 10;
    private static final int KEPT_OF_SUCCESS = 4 << 10;
    /** The status that the {@code timeout} program gives. */
    private static final int TIMED_OUT = 124;

    private static final Duration GLANCE = Duration.ofMillis(200);

    private final Map<String, String> environment;
    private final Bubblewrap bubblewrap;

    /** The environment is that of the checks, and must hold none of Workboard's tokens. */
    public CheckRunner(Map<String, String> environment, Bubblewrap bubblewrap) {
        this.bubblewrap = bubblewrap;
        this.environment = environment;
    }

    /**
     * Runs all the checks, or none if the setup fails. A folder may be used by one call at a time, and again by the next.
     *
     * @param wanted is asked now and then, and ends the run with a {@link CancellationException} by saying no
     */
    public List<CheckResult> run(Remote remote, Path folder, String commit, BooleanSupplier wanted) throws IOException {
        Repository settings = remote.settings();
        if (settings.checks().isEmpty()) {
            return List.of();
        }
        // The mark stays the same for a folder, so this also ends the checks that a killed server left there.
        String mark = "check-" + Sha256.hex(folder.toString().getBytes(UTF_8));
        ProcessTree.end(null, mark);
        new Checkout(remote.copy(), folder).reset(commit, "check", false);
        Site site = new Site(remote, folder, commit, mark, Duration.ofSeconds(settings.checkSeconds()), wanted);
        if (settings.setup() != null) {
            CheckResult setup = run("setup", settings.setup().words(), site);
            if (!setup.passed()) {
                return List.of(setup);
            }
        }
        List<CheckResult> results = new ArrayList<>();
        for (Map.Entry<String, Argv> check : settings.checks().entrySet()) {
            results.add(run(check.getKey(), check.getValue().words(), site));
        }
        return results;
    }

    private record Site(
            Remote remote, Path folder, String commit, String mark, Duration limit, BooleanSupplier wanted) {}

    private CheckResult run(String name, List<String> command, Site site) throws IOException {
        String program = command.get(0);
        // A program in the repository may be missing through the change's fault. One on the PATH cannot.
        if (!program.contains("/")
                && HostPaths.findProgram(program, environment).isEmpty()) {
            throw new IOException(
                    "The check " + name + " cannot run, because " + program + " is not on the server's PATH.");
        }
        List<String> isolation = site.remote.settings().isolate()
                ? bubblewrap.prefixFor(
                        new Sandbox(site.folder, List.of(site.remote.copy().objects()), command, null, null))
                : List.of();
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.of(isolation, List.of("/bin/sh", "-c", "exec \"$@\"", "sh"), command)
                                .flatMap(List::stream)
                                .toList())
                .directory(site.folder.toFile())
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment);
        builder.environment()
                .putAll(Map.of(ProcessTree.RUN_ID_VARIABLE, site.mark, "PWD", site.folder.toString(), "CI", "true"));
        long started = System.nanoTime();
        Process process = builder.start();
        process.getOutputStream().close();
        OutputEnd output = new OutputEnd(process.getInputStream(), KEPT_OF_FAILURE);
        boolean exited;
        long took;
        try {
            exited = await(process, site, started);
            took = Duration.ofNanos(System.nanoTime() - started).toMillis();
        } finally {
            ProcessTree.end(process.toHandle(), site.mark);
        }
        int status = exited ? process.exitValue() : TIMED_OUT;
        String text = output.last(status == 0 ? KEPT_OF_SUCCESS : KEPT_OF_FAILURE)
                + (exited
                        ? ""
                        : "\nThe check timed out after " + site.limit.toSeconds() + " seconds, and was stopped.\n");
        return new CheckResult(name, command, site.commit, status, took, text, Sha256.hex(text.getBytes(UTF_8)));
    }

    private static boolean await(Process process, Site site, long started) {
        try {
            while (!process.waitFor(GLANCE.toMillis(), TimeUnit.MILLISECONDS)) {
                if (!site.wanted.getAsBoolean()) {
                    throw new CancellationException();
                }
                if (System.nanoTime() - started > site.limit.toNanos()) {
                    return false;
                }
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}

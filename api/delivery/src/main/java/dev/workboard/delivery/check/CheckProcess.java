package dev.workboard.delivery.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.node.config.HostPaths;
import dev.workboard.workers.isolation.Bubblewrap;
import dev.workboard.workers.isolation.Sandbox;
import dev.workboard.workers.runtime.ProcessTree;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs one command of a check in its worktree, within the repository's time and isolation. */
record CheckProcess(Map<String, String> environment, Bubblewrap bubblewrap, Worktree worktree, Checks.Request request) {
    private static final int KEPT_OF_FAILURE = 16 << 10;
    private static final int KEPT_OF_SUCCESS = 4 << 10;

    /** The status that the {@code timeout} program gives. */
    private static final int TIMED_OUT = 124;

    private static final Duration GLANCE = Duration.ofMillis(200);

    /** It stays the same for a folder, so that the checks which a killed server left there can be found. */
    private String mark() {
        return "check-" + Sha256.hex(worktree.folder().toString().getBytes(UTF_8));
    }

    void endLeftovers() {
        ProcessTree.end(null, mark());
    }

    /** {@code readable} is what the command needs beside the worktree, if it is isolated. */
    CheckResult run(String name, List<String> command, List<Path> readable) throws IOException {
        request.progress().accept(name);
        Process process = start(name, command, readable);
        long started = System.nanoTime();
        process.getOutputStream().close();
        OutputEnd output = new OutputEnd(process.getInputStream(), KEPT_OF_FAILURE);
        Duration limit = Duration.ofSeconds(request.project().settings().checkSeconds());
        boolean exited;
        long took;
        try {
            exited = await(process, started + limit.toNanos());
            took = Duration.ofNanos(System.nanoTime() - started).toMillis();
        } finally {
            ProcessTree.end(process.toHandle(), mark());
        }
        int status = exited ? process.exitValue() : TIMED_OUT;
        String text = output.last(status == 0 ? KEPT_OF_SUCCESS : KEPT_OF_FAILURE)
                + (exited ? "" : "\nThe check timed out after " + limit.toSeconds() + " seconds, and was stopped.\n");
        return new CheckResult(name, command, request.commit(), status, took, text, Sha256.hex(text.getBytes(UTF_8)));
    }

    private Process start(String name, List<String> command, List<Path> readable) throws IOException {
        String program = command.get(0);
        // A program in the repository may be missing through the change's fault. One on the PATH cannot.
        if (!program.contains("/")
                && HostPaths.findProgram(program, environment).isEmpty()) {
            throw new IOException(
                    "The check " + name + " cannot run, because " + program + " is not on the server's PATH.");
        }
        Path folder = worktree.folder();
        List<String> isolation = request.project().settings().isolate()
                ? bubblewrap.prefixFor(new Sandbox(
                        folder,
                        Stream.concat(worktree.borrowed().stream(), readable.stream())
                                .toList(),
                        command,
                        null,
                        "checks/" + request.project().name()))
                : List.of();
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.of(isolation, List.of("/bin/sh", "-c", "exec \"$@\"", "sh"), command)
                                .flatMap(List::stream)
                                .toList())
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment);
        builder.environment()
                .putAll(Map.of(ProcessTree.RUN_ID_VARIABLE, mark(), "PWD", folder.toString(), "CI", "true"));
        return builder.start();
    }

    private boolean await(Process process, long deadlineNanos) {
        try {
            while (!process.waitFor(GLANCE.toMillis(), TimeUnit.MILLISECONDS)) {
                if (!request.wanted().getAsBoolean()) {
                    throw new CancellationException();
                }
                if (System.nanoTime() - deadlineNanos > 0) {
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

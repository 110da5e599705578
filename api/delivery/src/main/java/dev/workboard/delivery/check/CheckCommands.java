package dev.workboard.delivery.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Sha256;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.node.config.HostPaths;
import dev.workboard.workers.isolation.CacheCopy;
import dev.workboard.workers.isolation.OpenSandbox;
import dev.workboard.workers.isolation.Sandbox;
import dev.workboard.workers.runtime.ProcessTree;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the commands of one setup or one run of the checks in a folder, each within its time limit and, if it is isolated, in a sandbox. */
final class CheckCommands implements Closeable {
    private static final int KEPT_OF_FAILURE = 16 << 10;
    private static final int KEPT_OF_SUCCESS = 4 << 10;

    /** The status that the {@code timeout} program gives. */
    private static final int TIMED_OUT = 124;

    private static final Duration GLANCE = Duration.ofMillis(200);

    private final CheckSuite.Host host;
    private final CheckSuite.Definition definition;
    private final CheckSuite.Subject subject;
    private final CheckEnvironment environment;
    private final Path folder;
    private final List<Path> borrowed;
    private final Audience audience;
    private @Nullable CacheCopy cache;

    /** Whether a command was stopped, which may have left half a package in the cache. */
    private boolean cutShort;

    /** {@code borrowed} is what Git must be able to read to work in the environment's folder. */
    CheckCommands(
            CheckSuite.Host host,
            CheckSuite.Definition definition,
            CheckSuite.Subject subject,
            CheckEnvironment environment,
            List<Path> borrowed,
            Audience audience) {
        this.host = host;
        this.definition = definition;
        this.subject = subject;
        this.environment = environment;
        this.borrowed = borrowed;
        this.audience = audience;
        folder = environment.worktree();
    }

    /** It stays the same for a folder, so that the checks which a killed process left there can be found. */
    static String markOf(Path folder) {
        return "check-" + Sha256.hex(folder.toString().getBytes(UTF_8));
    }

    /** {@code readable} is what the command needs beside the folder, if it is isolated. */
    CheckResult run(String name, List<String> command, List<Path> readable) throws IOException {
        subject.progress().accept(name);
        requireProgram(name, command.get(0));
        try (OpenSandbox sandbox = definition.isolate() ? openSandbox(command, readable) : null) {
            return run(name, command, sandbox);
        }
    }

    private CheckResult run(String name, List<String> command, @Nullable OpenSandbox sandbox) throws IOException {
        Process process = start(command, sandbox);
        long started = System.nanoTime();
        process.getOutputStream().close();
        OutputTail output = new OutputTail(process.getInputStream(), KEPT_OF_FAILURE, host.secrets(), host.executor());
        boolean exited = false;
        long took;
        try {
            exited = await(process, started + TimeUnit.SECONDS.toNanos(definition.checkSeconds()));
            took = Duration.ofNanos(System.nanoTime() - started).toMillis();
        } finally {
            cutShort |= !exited;
            ProcessTree.end(process.toHandle(), markOf(folder));
        }
        int status = exited ? process.exitValue() : TIMED_OUT;
        String text = output.last(status == 0 ? KEPT_OF_SUCCESS : KEPT_OF_FAILURE)
                + (exited
                        ? ""
                        : "\nThe check timed out after " + definition.checkSeconds() + " seconds, and was stopped.\n")
                + (status == 0 || sandbox == null ? "" : whatSandboxDid(sandbox));
        return new CheckResult(
                name,
                command,
                subject.commit(),
                status,
                took,
                text,
                Sha256.hex(text.getBytes(UTF_8)),
                subject.tree(),
                host.place(),
                null,
                null,
                sandbox == null ? null : sandbox.contacted().orNull());
    }

    private static String whatSandboxDid(OpenSandbox sandbox) {
        List<String> refused = sandbox.contacted().refused();
        return (sandbox.exceeded().isDone() ? "\n" + sandbox.exceeded().join() + "\n" : "")
                + (refused.isEmpty()
                        ? ""
                        : "\nThe sandbox refused connections to " + Text.some(refused, 10)
                                + ". An operator can allow a host under isolation.network.\n");
    }

    private void requireProgram(String name, String program) throws Checks.CannotRun {
        // A program in the repository may be missing through the change's fault. One on the PATH cannot.
        if (!program.contains("/")
                && HostPaths.findProgram(program, host.environment()).isEmpty()
                && HostPaths.findProgram(program, environment.redirected()).isEmpty()) {
            throw new Checks.CannotRun("The check " + name + " cannot run, because " + program
                    + " is not on the PATH of "
                    + (host.place().equals(CheckResult.SERVER) ? "the server." : "the runner " + host.place() + "."));
        }
    }

    private OpenSandbox openSandbox(List<String> command, List<Path> readable) throws IOException {
        Optional<String> whyNot = host.bubblewrap().whyNot();
        if (whyNot.isPresent()) {
            throw new Checks.CannotRun("A check cannot run. " + whyNot.get());
        }
        List<Path> visible = Stream.concat(borrowed.stream(), readable.stream()).toList();
        return host.bubblewrap()
                .open(
                        audience == Audience.WORKERS
                                ? new Sandbox(
                                        folder, visible, command, null, Sandbox.cacheOfWorkers(definition.repository()))
                                : new Sandbox(folder, visible, command, null, null, cache()));
    }

    private Process start(List<String> command, @Nullable OpenSandbox sandbox) throws IOException {
        List<String> words = new ArrayList<>(sandbox == null ? List.of() : sandbox.prefix());
        // These are set inside the sandbox, which keeps few variables. The shell reports a missing program with the
        // status 127.
        words.add("/usr/bin/env");
        environment.redirected().forEach((variable, value) -> words.add(variable + "=" + value));
        words.addAll(List.of("/bin/sh", "-c", "exec \"$@\"", "sh"));
        words.addAll(command);
        ProcessBuilder builder =
                new ProcessBuilder(words).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(host.environment());
        builder.environment()
                .putAll(Map.of(ProcessTree.RUN_ID_VARIABLE, markOf(folder), "PWD", folder.toString(), "CI", "true"));
        Process process = builder.start();
        if (sandbox != null) {
            sandbox.watch(process);
        }
        return process;
    }

    /** The setup, the checks and the hooks share one copy. It belongs to the folder, so {@link CheckSuite#endLeftovers} frees it too. */
    private CacheCopy cache() throws IOException {
        if (cache == null) {
            cache = host.bubblewrap()
                    .copyOfCache(
                            "branch/" + definition.repository(),
                            folder.getFileName().toString(),
                            subject.baseTree());
        }
        return cache;
    }

    /** Gives up the package cache, once the last command has run. */
    @Override
    public void close() throws IOException {
        if (cache != null && subject.confidential()) {
            cache.restore();
        } else if (cache != null && !cutShort) {
            cache.release(subject.tree(), subject.baseTree());
        }
    }

    private boolean await(Process process, long deadlineNanos) {
        try {
            while (!process.waitFor(GLANCE.toMillis(), TimeUnit.MILLISECONDS)) {
                if (!subject.wanted().getAsBoolean()) {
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

package dev.workboard.delivery.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.Hosts;
import dev.workboard.domain.repository.GeneratedFiles;
import dev.workboard.node.config.Argv;
import dev.workboard.node.config.HostPaths;
import dev.workboard.node.config.SecretValues;
import dev.workboard.node.config.Settings;
import dev.workboard.workers.isolation.Bubblewrap;
import dev.workboard.workers.isolation.CacheCopy;
import dev.workboard.workers.isolation.OpenSandbox;
import dev.workboard.workers.isolation.Sandbox;
import dev.workboard.workers.isolation.Variables;
import dev.workboard.workers.runtime.ProcessTree;
import dev.workboard.workers.runtime.WorkerEnvironment;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a repository's setup and checks in a worktree that is filled already, on the server or on a runner. */
public final class CheckSuite implements Closeable {
    private static final int KEPT_OF_FAILURE = 16 << 10;
    private static final int KEPT_OF_SUCCESS = 4 << 10;

    /** The status that the {@code timeout} program gives. */
    private static final int TIMED_OUT = 124;

    private static final Duration GLANCE = Duration.ofMillis(200);

    /** The machine on which checks run. {@code inherited} must hold none of Workboard's tokens. */
    public record Host(
            String place,
            Map<String, String> inherited,
            Supplier<Settings> settings,
            Bubblewrap bubblewrap,
            Executor executor) {
        Map<String, String> environment() {
            return Variables.forChecks(
                    WorkerEnvironment.withoutForgeTokens(inherited, settings.get()),
                    settings.get().isolation());
        }

        SecretValues secrets() {
            return SecretValues.of(inherited, settings.get());
        }
    }

    /**
     * What is to run, and how.
     *
     * @param checkout the person's, if it is on this machine
     */
    public record Definition(
            String repository,
            @Nullable Argv setup,
            Map<String, Argv> checks,
            int checkSeconds,
            boolean isolate,
            List<String> reports,
            @Nullable Path checkout) {
        List<List<String>> commands() {
            return Stream.concat(Stream.ofNullable(setup), checks.values().stream())
                    .map(Argv::words)
                    .toList();
        }
    }

    /**
     * The commit that is checked, and who watches. The other fields are those of a {@link CheckRequest}.
     *
     * @param baseTree the tree of the branch's commit on which it stands. Only the checks of that tree may write the lasting package cache.
     * @param confidential whether nothing of it may stay in a cache
     */
    public record Subject(
            String commit,
            String tree,
            String baseTree,
            boolean confidential,
            BooleanSupplier wanted,
            Consumer<String> progress) {}

    private final Host host;
    private final Definition definition;
    private final Worktree worktree;
    private final Subject subject;
    private final CheckEnvironment environment;
    private @Nullable CacheCopy cache;

    /** Whether a command was stopped, which may have left half a package in the cache. */
    private boolean cutShort;

    /** What the setup has asked for. A setup that passes has no result of its own, so each check's names these too. */
    private Hosts hostsOfSetup = Hosts.NONE;

    public CheckSuite(Host host, Definition definition, Worktree worktree, Subject subject) throws IOException {
        this.host = host;
        this.definition = definition;
        this.worktree = worktree;
        this.subject = subject;
        environment = CheckEnvironment.of(host.environment(), definition.checkout, worktree);
    }

    /** It stays the same for a folder, so that the checks which a killed process left there can be found. */
    private static String markOf(Path folder) {
        return "check-" + Sha256.hex(folder.toString().getBytes(UTF_8));
    }

    /** Ends whatever still runs in a folder. Call it before the folder is filled. */
    public static void endLeftovers(Path folder) {
        ProcessTree.end(null, markOf(folder));
    }

    /** Runs the setup, and then each check whose name passes a test. The answer does not say which files they wrote. */
    public CheckRun run(Predicate<String> included) throws IOException {
        if (definition.setup != null) {
            CheckResult setup = runCommand(CheckResult.SETUP, definition.setup.words(), List.of());
            if (!setup.passed()) {
                return new CheckRun(List.of(setup), GeneratedFiles.NONE, TestReports.NONE, definition.commands());
            }
            hostsOfSetup = requireNonNullElse(setup.hosts(), Hosts.NONE);
        }
        JUnitReports reports = new JUnitReports(worktree.folder(), definition.reports);
        List<CheckResult> results = new ArrayList<>();
        TestReports tests = TestReports.NONE;
        for (Map.Entry<String, Argv> check : definition.checks.entrySet()) {
            if (included.test(check.getKey())) {
                CheckResult result = runCommand(check.getKey(), check.getValue().words(), List.of());
                tests = tests.with(check.getKey(), reports.readNew());
                results.add(result.showing(result.output(), TestReports.summaryOf(tests.of(check.getKey()))));
            }
        }
        return new CheckRun(results, GeneratedFiles.NONE, tests, definition.commands());
    }

    /** {@code readable} is what the command needs beside the worktree, if it is isolated. */
    CheckResult runCommand(String name, List<String> command, List<Path> readable) throws IOException {
        subject.progress.accept(name);
        requireProgram(name, command.get(0));
        try (OpenSandbox sandbox = definition.isolate ? openSandbox(command, readable) : null) {
            return runCommand(name, command, sandbox);
        }
    }

    private CheckResult runCommand(String name, List<String> command, @Nullable OpenSandbox sandbox)
            throws IOException {
        Process process = start(command, sandbox);
        long started = System.nanoTime();
        process.getOutputStream().close();
        OutputTail output = new OutputTail(process.getInputStream(), KEPT_OF_FAILURE, host.secrets(), host.executor);
        boolean exited = false;
        long took;
        try {
            exited = await(process, started + TimeUnit.SECONDS.toNanos(definition.checkSeconds));
            took = Duration.ofNanos(System.nanoTime() - started).toMillis();
        } finally {
            cutShort |= !exited;
            ProcessTree.end(process.toHandle(), markOf(worktree.folder()));
        }
        int status = exited ? process.exitValue() : TIMED_OUT;
        String text = output.last(status == 0 ? KEPT_OF_SUCCESS : KEPT_OF_FAILURE)
                + (exited
                        ? ""
                        : "\nThe check timed out after " + definition.checkSeconds + " seconds, and was stopped.\n")
                + (status == 0 || sandbox == null ? "" : whatSandboxDid(sandbox));
        return new CheckResult(
                name,
                command,
                subject.commit,
                status,
                took,
                text,
                Sha256.hex(text.getBytes(UTF_8)),
                subject.tree,
                host.place,
                null,
                null,
                sandbox == null ? null : hostsOfSetup.plus(sandbox.contacted()).orNull());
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
                    + (host.place.equals(CheckResult.SERVER) ? "the server." : "the runner " + host.place + "."));
        }
    }

    private OpenSandbox openSandbox(List<String> command, List<Path> readable) throws IOException {
        Optional<String> whyNot = host.bubblewrap.whyNot();
        if (whyNot.isPresent()) {
            throw new Checks.CannotRun("A check cannot run. " + whyNot.get());
        }
        return host.bubblewrap.open(new Sandbox(
                worktree.folder(),
                Stream.concat(worktree.borrowed().stream(), readable.stream()).toList(),
                command,
                null,
                null,
                cache()));
    }

    private Process start(List<String> command, @Nullable OpenSandbox sandbox) throws IOException {
        Path folder = worktree.folder();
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

    /** The setup, the checks and the hooks share one copy. It belongs to the folder, so {@link #endLeftovers} frees it too. */
    private CacheCopy cache() throws IOException {
        if (cache == null) {
            cache = host.bubblewrap.copyOfCache(
                    "branch/" + definition.repository,
                    worktree.folder().getFileName().toString(),
                    subject.baseTree);
        }
        return cache;
    }

    /** Gives up the package cache, once the last command has run. */
    @Override
    public void close() throws IOException {
        if (cache != null && subject.confidential) {
            cache.restore();
        } else if (cache != null && !cutShort) {
            cache.release(subject.tree, subject.baseTree);
        }
    }

    private boolean await(Process process, long deadlineNanos) {
        try {
            while (!process.waitFor(GLANCE.toMillis(), TimeUnit.MILLISECONDS)) {
                if (!subject.wanted.getAsBoolean()) {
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

package dev.workboard.delivery.check;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.delivery.git.SourceCheckout;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.Hosts;
import dev.workboard.domain.repository.GeneratedFiles;
import dev.workboard.node.config.Argv;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.Repository;
import dev.workboard.node.config.SecretValues;
import dev.workboard.node.config.Settings;
import dev.workboard.workers.isolation.Bubblewrap;
import dev.workboard.workers.isolation.Variables;
import dev.workboard.workers.runtime.ProcessTree;
import dev.workboard.workers.runtime.WorkerEnvironment;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a repository's setup and checks in a worktree that is filled already, on the server or on a runner. */
public final class CheckSuite implements Closeable {

    /** The machine on which checks run. {@code inherited} must hold none of Workboard's tokens. */
    public record Host(
            String place,
            Map<String, String> inherited,
            Supplier<Settings> settings,
            Bubblewrap bubblewrap,
            Executor executor) {
        /** Describes the server's machine. {@code ownToken} is this process's credential, which no check gets. */
        public static Host ofServer(LiveSettings settings, Bubblewrap bubblewrap, String ownToken, Executor executor) {
            return new Host(
                    CheckResult.SERVER,
                    WorkerEnvironment.inherited(settings.environment(), ownToken),
                    settings::now,
                    bubblewrap,
                    executor);
        }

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
     * @param copied the ignored files and folders of that checkout which each worktree gets
     */
    public record Definition(
            String repository,
            @Nullable Argv setup,
            List<String> setupInputs,
            Map<String, Argv> checks,
            int checkSeconds,
            boolean isolate,
            List<String> reports,
            @Nullable Path checkout,
            List<String> copied) {
        /** Returns what the server's settings define. */
        public static Definition of(Project project) {
            Repository settings = project.settings();
            return new Definition(
                    project.name(),
                    settings.setup(),
                    settings.setupInputs(),
                    settings.checks(),
                    settings.checkSeconds(),
                    settings.isolates(),
                    settings.reports(),
                    project.checkout().map(SourceCheckout::top).orElse(null),
                    settings.copy());
        }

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
            String base,
            String tree,
            String baseTree,
            boolean confidential,
            BooleanSupplier wanted,
            Consumer<String> progress) {
        /** Returns the subject of a command that sees only files of the base. */
        Subject ofBase() {
            return new Subject(base, base, baseTree, baseTree, false, wanted, progress);
        }
    }

    private final Definition definition;
    private final Worktree worktree;
    private final CheckCommands commands;
    private final boolean isSetUp;

    /** What the setup has asked for. A setup that passes has no result of its own, so each check's names these too. */
    private Hosts hostsOfSetup;

    /** {@code reused} is the result of the setup, if the worktree has been given a copy of it. */
    CheckSuite(Host host, Definition definition, Worktree worktree, Subject subject, @Nullable SetupResult reused)
            throws IOException {
        this.definition = definition;
        this.worktree = worktree;
        isSetUp = reused != null;
        hostsOfSetup = reused == null ? Hosts.NONE : reused.hosts();
        commands = new CheckCommands(
                host,
                definition,
                subject,
                CheckEnvironment.of(host.environment(), definition.checkout, worktree),
                worktree.borrowed(),
                Audience.CHECKS);
    }

    /** Ends whatever still runs in a folder. Call it before the folder is filled. */
    public static void endLeftovers(Path folder) {
        ProcessTree.end(null, CheckCommands.markOf(folder));
    }

    /** Runs the setup, and then each check whose name passes a test. The answer does not say which files they wrote. */
    public CheckRun run(Predicate<String> included) throws IOException {
        if (definition.setup != null && !isSetUp) {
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
        CheckResult result = commands.run(name, command, readable);
        return result.withHosts(hostsOfSetup.plus(requireNonNullElse(result.hosts(), Hosts.NONE)));
    }

    @Override
    public void close() throws IOException {
        commands.close();
    }
}

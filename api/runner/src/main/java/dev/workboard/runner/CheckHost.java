package dev.workboard.runner;

import static java.util.Objects.requireNonNull;

import dev.workboard.delivery.check.CheckRun;
import dev.workboard.delivery.check.CheckSuite;
import dev.workboard.delivery.check.RunnerAnswer;
import dev.workboard.delivery.check.RunnerDefinition;
import dev.workboard.delivery.check.SetupCache;
import dev.workboard.delivery.worktree.Layout;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Settings;
import dev.workboard.node.config.SetupException;
import dev.workboard.workers.fleet.Sync;
import dev.workboard.workers.isolation.Bubblewrap;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the checks that the server orders, as the runner's own settings define them. */
final class CheckHost {
    private static final Logger LOG = LoggerFactory.getLogger(CheckHost.class);

    private final CodeClient server;
    private final CheckFolders folders;
    private final SetupCache setups;
    private final Map<String, List<String>> setupInputs;
    private final Map<String, RunnerDefinition> definitions = new TreeMap<>();

    /** {@code progress} is told if the checks run without isolation by default. */
    CheckHost(
            CodeClient server,
            DataFolder data,
            Bubblewrap bubblewrap,
            Settings settings,
            Map<String, String> environment,
            SetupCache setups,
            Consumer<String> progress) {
        this.server = server;
        folders = new CheckFolders(server, data, settings, environment);
        this.setups = setups;
        setupInputs = settings.runner().setupInputs();
        Settings.Runner own = settings.runner();
        boolean isolate = !own.checks().isEmpty() && isolates(own.isolateChecks(), bubblewrap, progress);
        for (String repository : own.checks().keySet()) {
            try {
                definitions.put(repository, RunnerDefinition.of(own, repository, isolate));
            } catch (IllegalArgumentException e) {
                throw new SetupException("runner.checks." + repository + ": " + e.getMessage() + ".", e);
            }
        }
    }

    private static boolean isolates(@Nullable Boolean asked, Bubblewrap bubblewrap, Consumer<String> progress) {
        if (Boolean.FALSE.equals(asked)) {
            return false;
        }
        Optional<String> whyNot = bubblewrap.whyNot();
        if (whyNot.isPresent() && asked != null) {
            throw new SetupException(whyNot.get(), null);
        }
        whyNot.ifPresent(why ->
                progress.accept("Checks run without isolation, since bubblewrap is missing or does not work here."));
        return whyNot.isEmpty();
    }

    List<Sync.CheckOffer> offers() {
        return definitions.entrySet().stream()
                .map(known ->
                        new Sync.CheckOffer(known.getKey(), known.getValue().digest()))
                .toList();
    }

    void recover() throws IOException {
        folders.recover();
    }

    /** Returns once the server has the answer or no longer wants it. The commit is gone from this machine before the answer is sent. */
    void run(Sync.CheckOrder order, BooleanSupplier wanted, Consumer<String> steps) {
        try {
            server.answer(order.runId(), check(order, wanted, steps), wanted);
        } catch (IOException | CancellationException e) {
            LOG.debug("The server has taken no answer to the check {}", order.runId(), e);
        }
    }

    private static SetupCache.Checking checking(Sync.CheckOrder order, Worktree worktree, Layout layout) {
        return new SetupCache.Checking() {
            @Override
            public void checkOut() throws IOException {
                worktree.reset(layout);
            }

            @Override
            public CheckRun run(CheckSuite suite) throws IOException {
                CheckRun run =
                        suite.run(name -> order.only() == null || order.only().equals(name));
                return order.findsWritten()
                        ? new CheckRun(run.results(), worktree.written(), run.tests(), run.commands())
                        : run;
            }
        };
    }

    private RunnerAnswer check(Sync.CheckOrder order, BooleanSupplier wanted, Consumer<String> steps) {
        RunnerDefinition definition = requireNonNull(definitions.get(order.repository()));
        try {
            return folders.lend(
                    order,
                    wanted,
                    (worktree, layout) -> RunnerAnswer.of(
                            definition,
                            setups.check(
                                    definition.toRun(order, setupInputs.getOrDefault(order.repository(), List.of())),
                                    worktree,
                                    new CheckSuite.Subject(
                                            layout.pinned(),
                                            order.base(),
                                            worktree.lender().treeOf(layout.pinned()),
                                            worktree.lender().treeOf(order.base()),
                                            order.confidential(),
                                            wanted,
                                            steps),
                                    checking(order, worktree, layout))));
        } catch (IOException e) {
            return RunnerAnswer.cannotRun(definition, String.valueOf(e.getMessage()));
        }
    }
}

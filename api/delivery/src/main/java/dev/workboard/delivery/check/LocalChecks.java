package dev.workboard.delivery.check;

import static java.util.Objects.requireNonNull;

import dev.workboard.delivery.git.GitPath;
import dev.workboard.delivery.worktree.Layout;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.repository.GeneratedFiles;
import dev.workboard.node.config.Argv;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.Repository;
import dev.workboard.workers.isolation.Bubblewrap;
import dev.workboard.workers.runtime.WorkerEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Runs checks on this machine, each time on a clean checkout. The folders are used again, so that only the files that differ are written. */
public final class LocalChecks implements Checks {
    private final Path root;
    private final Map<String, String> environment;
    private final Bubblewrap bubblewrap;
    private final Set<Path> busy = ConcurrentHashMap.newKeySet();

    private LocalChecks(Path root, Map<String, String> environment, Bubblewrap bubblewrap) {
        this.root = root;
        this.environment = environment;
        this.bubblewrap = bubblewrap;
    }

    /** {@code ownToken} is this process's credential, which no check gets. */
    public static LocalChecks of(LiveSettings settings, DataFolder data, String ownToken) {
        Map<String, String> environment = WorkerEnvironment.inherited(settings.environment(), ownToken);
        return new LocalChecks(
                settings.now().workFolderIn(data), environment, new Bubblewrap(data, settings::now, environment));
    }

    @Override
    public Outcome run(Request request) throws IOException {
        Repository settings = request.project().settings();
        List<Path> hooks =
                request.message() == null ? List.of() : request.project().hooks();
        if (settings.checks().isEmpty()
                && hooks.isEmpty()
                && (request.purpose() != Purpose.BASELINE || settings.setup() == null)) {
            return new Outcome(List.of(), GeneratedFiles.NONE);
        }
        String name = Text.word(request.purpose()) + "-" + request.project().name();
        Path folder = IntStream.iterate(0, number -> number + 1)
                .mapToObj(number -> root.resolve(number == 0 ? name : name + "+" + number))
                .filter(busy::add)
                .findFirst()
                .orElseThrow();
        try {
            return runIn(new Worktree(request.project().copy(), folder), request, hooks);
        } finally {
            busy.remove(folder);
        }
    }

    private Outcome runIn(Worktree worktree, Request request, List<Path> hooks) throws IOException {
        Repository settings = request.project().settings();
        CheckProcess process = new CheckProcess(environment, bubblewrap, worktree, request);
        process.endLeftovers();
        request.progress().accept("checkout");
        Layout layout = request.project().checkOut(worktree, request.commit(), request.base(), "check");
        if (settings.setup() != null) {
            CheckResult setup = process.run("setup", settings.setup().words(), List.of());
            if (!setup.passed()) {
                return new Outcome(List.of(setup), generatedIn(worktree, request));
            }
        }
        List<CheckResult> results = new ArrayList<>();
        for (Map.Entry<String, Argv> check : settings.checks().entrySet()) {
            results.add(process.run(check.getKey(), check.getValue().words(), List.of()));
        }
        GeneratedFiles generated = generatedIn(worktree, request);
        if (!hooks.isEmpty()) {
            results.addAll(runHooks(hooks, worktree, layout, request, process));
        }
        return new Outcome(results, generated);
    }

    /** Only a commit that is or becomes the branch's tip tells what the setup and the checks write. */
    private static GeneratedFiles generatedIn(Worktree worktree, Request request) throws IOException {
        if (request.purpose() == Purpose.CHECK) {
            return GeneratedFiles.NONE;
        }
        GeneratedFiles written = worktree.written();
        List<String> copied = request.project().settings().copy();
        return new GeneratedFiles(
                Values.without(
                        written.untracked(),
                        path -> copied.stream()
                                .anyMatch(copy -> GitPath.of(copy).isWithin(GitPath.of(path))
                                        || GitPath.of(path).isWithin(GitPath.of(copy)))),
                written.rewritten());
    }

    /** The hooks find the change staged on its base, as during a person's commit. They run last, because some rewrite files. */
    private static List<CheckResult> runHooks(
            List<Path> hooks, Worktree worktree, Layout layout, Request request, CheckProcess process)
            throws IOException {
        List<CheckResult> results = new ArrayList<>();
        for (Path hook : hooks) {
            worktree.update(layout.at(request.base(), List.of()));
            Files.writeString(worktree.folder().resolve(".git/COMMIT_EDITMSG"), requireNonNull(request.message()));
            String name = hook.getFileName().toString();
            results.add(process.run(
                    name,
                    name.equals(CheckResult.MESSAGE_HOOK)
                            ? List.of(hook.toString(), ".git/COMMIT_EDITMSG")
                            : List.of(hook.toString()),
                    request.project().checkout().orElseThrow().filesOf(hook)));
        }
        return results;
    }
}

package dev.workboard.cli.agent;

import static dev.workboard.cli.backend.Params.params;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.backend.RemoteBackend;
import dev.workboard.cli.subcommand.Subcommand;
import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.domain.Json;
import dev.workboard.domain.board.Policy;
import dev.workboard.node.config.Settings;
import dev.workboard.node.config.SettingsEditor;
import dev.workboard.node.config.SettingsReader;
import dev.workboard.node.project.ProjectBuild;
import dev.workboard.node.project.RepositoryEntry;
import dev.workboard.workers.isolation.Bubblewrap;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Write the settings for the coding agents on the PATH, and set up a board on which they work. In a Git checkout, it finds the project's setup and tests and tries them, and the board's cards land on the present branch.")
public final class InitCommand extends Subcommand {
    private static final int LINES_OF_FAILURE = 20;

    @Option(
            names = "--board",
            paramLabel = "ID",
            description = "The board to set up. Default: work, and for a further project its repository's name.")
    @Nullable
    String board;

    @Option(
            names = "--workspace",
            paramLabel = "FOLDER",
            description = "Let the agents work right in this folder, with no repository and no gate.")
    @Nullable
    Path workspace;

    @Option(
            names = "--check",
            paramLabel = "COMMAND",
            description =
                    "A shell command that must pass before a change lands. It may be given several times. Default: the project's tests.")
    List<String> checks = new ArrayList<>();

    @Option(
            names = "--setup",
            paramLabel = "COMMAND",
            description =
                    "A shell command that prepares a clean checkout, or \"\" for none. Default: what the project's files call for.")
    @Nullable
    String setup;

    @Option(
            names = "--review",
            arity = "0..1",
            fallbackValue = "human",
            paramLabel = "WHO",
            description =
                    "Whose approval a change needs: human, which is meant if nobody is named; any; or none. Default: none, and human where agents cannot be isolated.")
    Policy.@Nullable Review review;

    @Override
    protected void run() {
        requireLocalFolder();
        List<Programs.Known> found = new Programs(terminal.environment()).installed();
        boolean firstTime = !Files.exists(folder().settings());
        if (found.isEmpty() && firstTime) {
            throw new CommandFailure(
                    Programs.NONE_FOUND + " For another program, first write runtime: {command: [...]} into "
                            + folder().settings() + ".",
                    null);
        }
        LocalCheckout checkout = Optional.ofNullable(terminal.environment().get("PWD"))
                .filter(here -> workspace == null)
                .map(Path::of)
                .flatMap(LocalCheckout::around)
                .orElse(null);
        checkOptions(checkout != null);
        Settings before = SettingsReader.read(folder(), terminal.environment());
        RepositoryEntry entry = checkout == null
                ? null
                : new RepositoryEntry(before.repositories(), checkout.top(), checkout.branch(), checkout::isNamedBy);
        String repository = entry == null ? null : entry.name();
        BoardSetup boardSetup = new BoardSetup(terminal, board, repository, review, workspace != null);
        if (board != null) {
            try (Backend backend = backend()) {
                boardSetup.refuseAnotherProjectsBoard(backend);
            }
        }

        boolean isolate = describeMachine(found, firstTime);
        SettingsEditor editor = new SettingsEditor(folder(), firstTime ? settingsFor(found, isolate) : "");
        List<String> report = checkout == null || entry == null
                ? List.of()
                : entry.write(editor, projectIn(checkout), !checks.isEmpty(), setup != null, isolate);
        boolean written = editor.save(terminal.environment());
        terminal.print(written ? "Wrote " + folder().settings() + "." : folder().settings() + " was left as it is.");
        report.forEach(terminal::print);
        if (!firstTime) {
            suggestAgents(found, before, isolate);
        }

        try (Backend backend = backend()) {
            boolean serving = backend instanceof RemoteBackend;
            if (serving && (written || repository != null)) {
                backend.call("workboard.settings.reload", params());
            }
            boolean firstProject = before.repositories().keySet().stream().allMatch(name -> name.equals(repository));
            String id = boardSetup.carryOut(
                    backend, firstProject, isolate || repository == null ? Policy.Review.NONE : Policy.Review.HUMAN);
            if (repository == null || passesBaseline(backend, repository)) {
                terminal.print("\nNext:\n" + (repository == null ? "  workboard doctor\n" : "")
                        + "  workboard run \"Write hello.txt\" --board " + id + (serving ? "" : "\n  workboard serve"));
            } else {
                terminal.print("The settings are kept in " + folder().settings()
                        + ". After a change to them or a commit, try again with:\n"
                        + (serving ? "  workboard reload\n" : "") + "  workboard doctor");
            }
        }
    }

    private void checkOptions(boolean inCheckout) {
        if (workspace != null && !Files.isDirectory(workspace)) {
            throw new CommandFailure("There is no folder " + workspace + ".", null);
        }
        if (!inCheckout && (setup != null || !checks.isEmpty())) {
            throw new CommandFailure(
                    (checks.isEmpty() ? "--setup" : "--check")
                            + " needs a repository. Run workboard init in a Git checkout, without --workspace.",
                    null);
        }
        if (checks.stream().anyMatch(String::isBlank)) {
            throw new CommandFailure("--check needs a command.", null);
        }
    }

    private Backend backend() {
        return Backend.of(this::folder, terminal, RemoteBackend.CallOptions.DEFAULT);
    }

    /** Says which agents there are, and returns whether processes can be isolated. */
    private boolean describeMachine(List<Programs.Known> found, boolean firstTime) {
        terminal.print("Found "
                + (found.isEmpty()
                        ? "no coding agent"
                        : found.stream().map(Programs.Known::program).collect(joining(", ")))
                + ".");
        Optional<String> trouble = new Bubblewrap(folder(), () -> Settings.DEFAULTS, terminal.environment()).trouble();
        boolean isolate = trouble.isEmpty();
        if (!isolate) {
            terminal.print("Nothing can be isolated, because " + trouble.get()
                    + ". Until then agents have at most their own sandbox, and checks can do all that you can.");
        } else if (firstTime) {
            terminal.print("Bubblewrap works here, so the settings isolate workers and checks.");
        }
        return isolate;
    }

    private ProjectBuild projectIn(LocalCheckout checkout) {
        ProjectBuild project = ProjectBuild.of(checkout.files(), checks);
        if (!project.tools().isEmpty()) {
            terminal.print("The project uses " + String.join(" and ", project.tools()) + ".");
        }
        return setup == null ? project : project.withSetup(setup);
    }

    private String settingsFor(List<Programs.Known> found, boolean isolate) {
        StringBuilder yaml = new StringBuilder("# This agent works on the cards that name no agent below.\nruntime:\n");
        found.get(0).settings().forEach(line -> yaml.append("  ").append(line).append('\n'));
        if (isolate) {
            yaml.append("  isolate: true  # The agents below inherit this.\n");
        }
        if (workspace != null) {
            // A JSON string is a YAML string too.
            yaml.append("  workspace: ")
                    .append(Json.MAPPER.writeValueAsString(
                            workspace.toAbsolutePath().normalize().toString()))
                    .append('\n');
        }
        yaml.append("agents:\n");
        for (Programs.Known agent : found) {
            yaml.append("  ").append(agent.program()).append(":\n");
            agent.settings().forEach(line -> yaml.append("    ").append(line).append('\n'));
        }
        return yaml.toString();
    }

    /** The agents in a file that exists are the person's choice, so what they lack is only shown. */
    private void suggestAgents(List<Programs.Known> found, Settings settings, boolean isolate) {
        boolean allNamed = found.stream().map(Programs.Known::program).allMatch(settings.agents()::containsKey);
        if (!found.isEmpty() && (!allNamed || workspace != null)) {
            terminal.print("Its agents were not changed. If it lacks any of this, add it and run workboard reload:\n\n"
                    + settingsFor(found, isolate));
        }
    }

    private boolean passesBaseline(Backend backend, String repository) {
        terminal.print("\nTrying the setup and the checks on a clean checkout. No agent runs, so this costs nothing.");
        Baseline baseline = Baseline.take(backend, repository, terminal);
        if (baseline.obstacle() != null) {
            terminal.print("They cannot run. " + baseline.obstacle());
            return false;
        }
        for (Baseline.Step step : baseline.steps()) {
            terminal.print(step.verdict());
            if (!step.passed()) {
                step.endOfOutput(LINES_OF_FAILURE).forEach(line -> terminal.print("  | " + Terminal.oneLine(line)));
                terminal.print(Remedy.of(step));
            }
        }
        return baseline.steps().stream().allMatch(Baseline.Step::passed);
    }
}

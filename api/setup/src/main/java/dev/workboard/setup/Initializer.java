package dev.workboard.setup;

import static dev.workboard.client.Rpc.params;
import static java.util.stream.Collectors.joining;

import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.Connector;
import dev.workboard.client.PlainText;
import dev.workboard.client.RemoteBackend;
import dev.workboard.client.Rpcs;
import dev.workboard.domain.Json;
import dev.workboard.domain.Values;
import dev.workboard.domain.board.Policy;
import dev.workboard.forge.Forges;
import dev.workboard.node.config.Repository;
import dev.workboard.node.config.Settings;
import dev.workboard.node.config.SettingsEditor;
import dev.workboard.node.config.SettingsReader;
import dev.workboard.setup.project.ProjectBuild;
import dev.workboard.setup.project.RepositoryEntry;
import dev.workboard.workers.isolation.Bubblewrap;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries out {@code init}: it writes the settings, sets up a board, and tries the checks. Each line about that goes to {@code out}. */
public record Initializer(Connector connector, Options options, Consumer<String> out) {
    private static final int LINES_OF_FAILURE = 20;

    /** What the person has asked for. Whatever they have left out is found or chosen for them. */
    public record Options(
            @Nullable String board,
            @Nullable Path workspace,
            List<String> checks,
            @Nullable String setup,
            Policy.@Nullable Review review,
            boolean pullRequests) {}

    public void run() {
        List<AgentPrograms.Known> found = new AgentPrograms(connector.environment()).installed();
        boolean firstTime = !Files.exists(connector.folder().settings());
        if (found.isEmpty() && firstTime) {
            throw new CommandFailure(
                    AgentPrograms.NONE_FOUND + " For another program, first write runtime: {command: [...]} into "
                            + connector.folder().settings() + ".",
                    null);
        }
        LocalCheckout checkout = Optional.ofNullable(connector.environment().get("PWD"))
                .filter(here -> options.workspace() == null)
                .map(Path::of)
                .flatMap(LocalCheckout::around)
                .orElse(null);
        checkOptions(checkout != null);
        Settings before = SettingsReader.read(connector.folder(), connector.environment());
        Optional<Origin> origin =
                Optional.ofNullable(checkout).flatMap(here -> Origin.of(here, connector.environment()));
        if (options.pullRequests() && origin.isEmpty()) {
            throw new CommandFailure(
                    "--pull-requests needs a checkout whose remote origin is on GitHub or on a Gitea that answers. For any other address, write forge into the settings by hand.",
                    null);
        }
        Origin forge = origin.filter(any -> options.pullRequests()).orElse(null);
        RepositoryEntry entry = checkout == null
                ? null
                : new RepositoryEntry(
                        before.repositories(),
                        checkout.top(),
                        forge == null ? checkout.top().toString() : forge.url(),
                        forge == null ? checkout.branch() : forge.branch(),
                        checkout::isNamedBy);
        String repository = entry == null ? null : entry.name();
        BoardSetup boardSetup =
                new BoardSetup(out, options.board(), repository, options.review(), options.workspace() != null);
        if (options.board() != null) {
            try (Backend backend = connector.connect()) {
                boardSetup.refuseAnotherProjectsBoard(backend);
            }
        }

        boolean isolate = describeMachine(found, firstTime);
        SettingsEditor editor = new SettingsEditor(connector.folder(), firstTime ? settingsFor(found, isolate) : "");
        List<String> report = checkout == null || entry == null
                ? List.of()
                : entry.write(
                        editor, projectIn(checkout), !options.checks().isEmpty(), options.setup() != null, isolate);
        Repository present = repository == null ? null : before.repositories().get(repository);
        boolean hadForge = present != null && present.forge() != null;
        if (forge != null && repository != null) {
            report = Values.plus(report, forge.enter(editor, repository, present));
        } else if (origin.isPresent() && !hadForge) {
            report = Values.plus(report, origin.get().suggestion());
        }
        boolean written = editor.save(connector.environment());
        out.accept(
                written
                        ? "Wrote " + connector.folder().settings() + "."
                        : connector.folder().settings() + " was left as it is.");
        report.forEach(out);
        if (!firstTime) {
            suggestAgents(found, before, isolate);
        }

        try (Backend backend = connector.connect()) {
            boolean serving = backend instanceof RemoteBackend;
            if (serving && (written || repository != null)) {
                backend.call(Rpcs.RELOAD, params());
            }
            boolean firstProject = before.repositories().keySet().stream().allMatch(name -> name.equals(repository));
            String id = boardSetup.carryOut(
                    backend, firstProject, isolate || repository == null ? Policy.Review.NONE : Policy.Review.HUMAN);
            if (repository != null && (forge != null || hadForge)) {
                proveToken(backend, repository);
            }
            if (repository == null || passesBaseline(backend, repository)) {
                out.accept("\nNext:\n" + (repository == null ? "  workboard doctor\n" : "")
                        + "  workboard run \"Write hello.txt\" --board " + id + (serving ? "" : "\n  workboard serve"));
            } else {
                out.accept("The settings are kept in " + connector.folder().settings()
                        + ". After a change to them or a commit, try again with:\n"
                        + (serving ? "  workboard reload\n" : "") + "  workboard doctor");
            }
        }
    }

    private void checkOptions(boolean inCheckout) {
        if (options.workspace() != null && !Files.isDirectory(options.workspace())) {
            throw new CommandFailure("There is no folder " + options.workspace() + ".", null);
        }
        if (!inCheckout && (options.setup() != null || !options.checks().isEmpty())) {
            throw new CommandFailure(
                    (options.checks().isEmpty() ? "--setup" : "--check")
                            + " needs a repository. Run workboard init in a Git checkout, without --workspace.",
                    null);
        }
        if (options.checks().stream().anyMatch(String::isBlank)) {
            throw new CommandFailure("--check needs a command.", null);
        }
    }

    /** Says which agents there are, and returns whether processes can be isolated. */
    private boolean describeMachine(List<AgentPrograms.Known> found, boolean firstTime) {
        if (!found.isEmpty()) {
            out.accept(
                    "Found " + found.stream().map(AgentPrograms.Known::program).collect(joining(", ")) + ".");
        }
        Optional<String> trouble =
                new Bubblewrap(connector.folder(), () -> Settings.DEFAULTS, connector.environment()).trouble();
        boolean isolate = trouble.isEmpty();
        if (!isolate) {
            out.accept("Nothing can be isolated, because " + trouble.get()
                    + ". Until then agents have at most their own sandbox, and checks can do all that you can.");
        } else if (firstTime) {
            out.accept("Bubblewrap works here, so the settings isolate workers and checks.");
        }
        return isolate;
    }

    private ProjectBuild projectIn(LocalCheckout checkout) {
        ProjectBuild project = ProjectBuild.of(checkout.files(), options.checks());
        if (!project.tools().isEmpty()) {
            out.accept("The project uses " + String.join(" and ", project.tools()) + ".");
        }
        return options.setup() == null ? project : project.withSetup(options.setup());
    }

    private String settingsFor(List<AgentPrograms.Known> found, boolean isolate) {
        StringBuilder yaml = new StringBuilder("# This agent works on the cards that name no agent below.\nruntime:\n");
        found.get(0).settings().forEach(line -> yaml.append("  ").append(line).append('\n'));
        if (isolate) {
            yaml.append("  isolate: true  # The agents below inherit this.\n");
        }
        if (options.workspace() != null) {
            // A JSON string is a YAML string too.
            yaml.append("  workspace: ")
                    .append(Json.MAPPER.writeValueAsString(
                            options.workspace().toAbsolutePath().normalize().toString()))
                    .append('\n');
        }
        yaml.append("agents:\n");
        for (AgentPrograms.Known agent : found) {
            yaml.append("  ").append(agent.program()).append(":\n");
            agent.settings().forEach(line -> yaml.append("    ").append(line).append('\n'));
        }
        return yaml.toString();
    }

    /** The agents in a file that exists are the person's choice, so what they lack is only shown. */
    private void suggestAgents(List<AgentPrograms.Known> found, Settings settings, boolean isolate) {
        boolean allNamed = found.stream().map(AgentPrograms.Known::program).allMatch(settings.agents()::containsKey);
        if (!found.isEmpty() && (!allNamed || options.workspace() != null)) {
            out.accept("Its agents were not changed. If it lacks any of this, add it and run workboard reload:\n\n"
                    + settingsFor(found, isolate));
        }
    }

    private void proveToken(Backend backend, String repository) {
        Forges.Standing standing = backend.read(Rpcs.FORGE, params().put("repository", repository));
        if (standing.obstacle() != null) {
            throw new CommandFailure(
                    standing.obstacle() + " The settings are kept. Mend that, and run workboard init again.", null);
        }
        out.accept(StoreDiagnosis.describe(standing));
        Optional.ofNullable(standing.caveat()).ifPresent(out);
    }

    private boolean passesBaseline(Backend backend, String repository) {
        out.accept("\nTrying the setup and the checks on a clean checkout. No agent runs, so this costs nothing.");
        Baseline baseline = Baseline.take(backend, repository, out);
        if (baseline.obstacle() != null) {
            out.accept("They cannot run. " + baseline.obstacle());
            return false;
        }
        for (Baseline.Step step : baseline.steps()) {
            out.accept(step.verdict());
            if (!step.passed()) {
                step.endOfOutput(LINES_OF_FAILURE).forEach(line -> out.accept("  | " + PlainText.oneLine(line)));
                out.accept(FailureHints.of(step));
            }
        }
        return baseline.steps().stream().allMatch(Baseline.Step::passed);
    }
}

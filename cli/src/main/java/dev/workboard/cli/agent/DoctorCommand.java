package dev.workboard.cli.agent;

import static dev.workboard.cli.backend.Params.params;
import static java.util.Objects.requireNonNull;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.backend.RemoteBackend;
import dev.workboard.cli.subcommand.Subcommand;
import dev.workboard.cli.terminal.CardLine;
import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.domain.Text;
import dev.workboard.node.config.Agent;
import dev.workboard.node.config.EngineName;
import dev.workboard.node.config.Repository;
import dev.workboard.node.config.Settings;
import dev.workboard.node.config.SettingsReader;
import dev.workboard.node.config.SetupException;
import dev.workboard.workers.isolation.Bubblewrap;
import dev.workboard.workers.runtime.WorkerEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(
        description =
                "Check the settings and the coding agents, run each repository's checks on its tip, and say how to mend what is wrong.")
public final class DoctorCommand extends Subcommand {
    private static final int LINES_OF_FAILURE = 10;

    private final List<List<String>> findings = new ArrayList<>();
    private int problems;

    @Override
    protected void run() {
        requireLocalFolder();
        Programs programs = new Programs(terminal.environment());
        Set<String> versioned = new TreeSet<>();
        programs.installed().forEach(known -> versioned.add(known.program()));
        try {
            Settings settings = SettingsReader.read(folder(), terminal.environment());
            note(
                    "ok",
                    "settings",
                    folder().settings()
                            + (Files.exists(folder().settings()) ? "" : " does not exist, so the defaults apply"));
            checkAgents(settings, programs, versioned);
            Map<String, String> inherited = WorkerEnvironment.inherited(
                    terminal.environment(),
                    folder().token(terminal.environment()).orElse(""));
            Bubblewrap bubblewrap = new Bubblewrap(folder(), () -> settings, inherited);
            checkIsolation(settings, bubblewrap);
            checkStore(settings);
        } catch (SetupException e) {
            problem("settings", String.valueOf(e.getMessage()));
        }
        versioned.forEach(program -> programs.find(program).ifPresent(file -> checkVersion(programs, program, file)));
        terminal.printTable(findings);
        if (problems > 0) {
            throw new CommandFailure(problems == 1 ? "1 problem was found." : problems + " problems were found.", null);
        }
    }

    private void checkAgents(Settings settings, Programs programs, Set<String> versioned) {
        Map<String, Agent> agents = new TreeMap<>(Map.of("runtime", settings.runtime()));
        settings.agents().keySet().forEach(id -> agents.put("agents." + id, settings.agent(id)));
        if (agents.values().stream().allMatch(agent -> agent.command() == null && !agent.onGateway())) {
            problem(
                    "agents",
                    versioned.isEmpty()
                            ? Programs.NONE_FOUND
                            : "The settings name no engine and no command. Run workboard init.");
        }
        agents.forEach((name, agent) -> {
            if (agent.workspace() != null && !Files.isDirectory(Path.of(agent.workspace()))) {
                problem(
                        name,
                        "There is no folder " + agent.workspace() + ". Make it, or change " + name + ".workspace.");
            }
            if (agent.command() == null) {
                return;
            }
            String program = agent.command().words().get(0);
            if (programs.find(program).isEmpty()) {
                problem(
                        name,
                        program + " is not on the PATH. Install it, or give its whole path in " + name + ".command.");
            } else if (agent.engine() == null) {
                note("ok", name, "runs the plain command " + program);
            } else {
                versioned.add(program);
                note("ok", name, "runs " + program + " with the engine " + Text.word(agent.engine()));
            }
            if (agent.engine() == EngineName.CODEX
                    && (agent.model() == null
                            ? settings.prices().isEmpty()
                            : !settings.prices().containsKey(agent.model()))) {
                note(
                        "note",
                        name,
                        "Codex reports no cost, so its tokens count at a cautious estimate. Add its model to prices.");
            }
        });
    }

    private void checkVersion(Programs programs, String program, Path file) {
        try {
            note("ok", program, programs.version(file) + " at " + file);
        } catch (IOException e) {
            problem(program, file + " does not run: " + e.getMessage() + ". Install it again.");
        }
    }

    private void checkIsolation(Settings settings, Bubblewrap bubblewrap) {
        List<Agent> agents =
                settings.allAgents().filter(agent -> agent.command() != null).toList();
        boolean required = agents.stream().anyMatch(Agent::requiresIsolation)
                || settings.repositories().values().stream().anyMatch(Repository::isolates);
        if (agents.stream().anyMatch(agent -> !agent.isConfined() && !agent.prefersIsolation())) {
            note(
                    "note",
                    "isolation",
                    "Some workers can read the data folder and do all that you can. Set isolate: true for them.");
        }
        if (!required && agents.stream().noneMatch(Agent::prefersIsolation)) {
            return;
        }
        Optional<String> trouble = bubblewrap.trouble();
        if (trouble.isPresent() && required) {
            problem("isolation", "The settings ask for it, and " + trouble.get() + ".");
        } else if (trouble.isPresent()) {
            note(
                    "note",
                    "isolation",
                    "Agents have at most their own sandbox, and checks have none, because " + trouble.get() + ".");
        } else {
            proveIsolation(settings, bubblewrap);
        }
    }

    private void proveIsolation(Settings settings, Bubblewrap bubblewrap) {
        try {
            new IsolationProof(bubblewrap, folder(), settings.isolation()).carryOut();
            note(
                    "ok",
                    "isolation",
                    "A trial process could write its own folder, and not see the data folder or this process");
        } catch (IOException e) {
            problem("isolation", String.valueOf(e.getMessage()));
        }
        if (settings.isolation().opensNetwork()) {
            note(
                    "note",
                    "network",
                    "isolation.network is [any], so isolated processes reach all that this machine does.");
        }
        settings.allAgents()
                .filter(agent -> agent.engine() != null && agent.prefersIsolation())
                .map(agent -> List.of(requireNonNull(Bubblewrap.nameOf(agent)), bubblewrap.describeAccess(agent)))
                .distinct()
                .forEach(access -> note("ok", access.get(0), access.get(1)));
    }

    private void checkRepository(Backend backend, String name, Repository repository) {
        String subject = "repositories." + name;
        Baseline baseline;
        try {
            baseline = Baseline.take(backend, name, terminal);
        } catch (CommandFailure refused) {
            problem(subject, refused.getMessage() + " If the server has older settings, run workboard reload.");
            return;
        }
        if (baseline.obstacle() != null) {
            problem(subject, baseline.obstacle());
            return;
        }
        boolean unchecked = repository.checks().isEmpty() && !repository.checksOnRunners();
        note(
                unchecked ? "note" : "ok",
                subject,
                repository.branch() + " is at " + CardLine.shortId(baseline.commit())
                        + (unchecked ? ". It has no checks, so any change lands." : ""));
        if (repository.checksOnRunners()) {
            note(
                    "note",
                    subject,
                    "Its checks are those in the runners' settings. No check in these settings runs, and no Git hook.");
        }
        if (!baseline.hooks().isEmpty()) {
            note("ok", subject, "These Git hooks run as checks: " + String.join(", ", baseline.hooks()));
        }
        for (Baseline.Step step : baseline.steps()) {
            if (step.passed()) {
                note("ok", subject, step.verdict());
            } else {
                problem(subject, step.verdict() + " " + Remedy.of(step));
                step.endOfOutput(LINES_OF_FAILURE).forEach(line -> note("", "", "| " + line));
            }
        }
    }

    private void checkStore(Settings settings) {
        try (Backend backend = Backend.of(this::folder, terminal, RemoteBackend.CallOptions.DEFAULT)) {
            if (backend instanceof RemoteBackend) {
                note("ok", "server", "runs");
            } else {
                note(
                        "note",
                        "server",
                        "None runs, and only a server starts agents. Run workboard serve, or workboard run.");
            }
            settings.repositories().forEach((name, repository) -> checkRepository(backend, name, repository));
            for (JsonNode board :
                    backend.call("workboard.boards.list", params()).path("boards")) {
                String repository = board.at("/policy/repository").asString("");
                if (!repository.isEmpty() && !settings.repositories().containsKey(repository)) {
                    problem(
                            board.path("id").asString(),
                            "The board's repository " + repository + " is not in the settings. Add it there.");
                }
            }
            for (JsonNode agent :
                    backend.call("workboard.agents.resting", params()).path("agents")) {
                String id = agent.path("agentId").asString();
                if (agent.path("state").asString().equals("paused")) {
                    problem(
                            id,
                            "It is paused: " + agent.path("reason").asString()
                                    + " Mend that, then run workboard resume " + id + ".");
                } else {
                    note(
                            "note",
                            id,
                            "It is cooling down: " + agent.path("reason").asString());
                }
            }
        }
    }

    private void problem(String subject, String text) {
        problems++;
        note("PROBLEM", subject, text);
    }

    private void note(String verdict, String subject, String text) {
        findings.add(List.of(verdict, Terminal.oneLine(subject), Terminal.oneLine(text)));
    }
}

package dev.workboard.setup;

import dev.workboard.domain.Text;
import dev.workboard.node.config.Agent;
import dev.workboard.node.config.EngineName;
import dev.workboard.node.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Checks that the settings name agents, and that their programs run. */
final class AgentDiagnosis {
    private final AgentPrograms programs;
    private final DoctorReport report;
    private final Set<String> versioned = new TreeSet<>();

    AgentDiagnosis(AgentPrograms programs, DoctorReport report) {
        this.programs = programs;
        this.report = report;
        programs.installed().forEach(known -> versioned.add(known.program()));
    }

    void check(Settings settings) {
        Map<String, Agent> agents = new TreeMap<>(Map.of("runtime", settings.runtime()));
        settings.agents().keySet().forEach(id -> agents.put("agents." + id, settings.agent(id)));
        if (agents.values().stream().allMatch(agent -> agent.command() == null && !agent.onGateway())) {
            report.problem(
                    "agents",
                    versioned.isEmpty()
                            ? AgentPrograms.NONE_FOUND
                            : "The settings name no engine and no command. Run workboard init.");
        }
        agents.forEach((name, agent) -> {
            if (agent.workspace() != null && !Files.isDirectory(Path.of(agent.workspace()))) {
                report.problem(
                        name,
                        "There is no folder " + agent.workspace() + ". Make it, or change " + name + ".workspace.");
            }
            if (agent.command() == null) {
                return;
            }
            String program = agent.command().words().get(0);
            if (programs.find(program).isEmpty()) {
                report.problem(
                        name,
                        program + " is not on the PATH. Install it, or give its whole path in " + name + ".command.");
            } else if (agent.engine() == null) {
                report.ok(name, "runs the plain command " + program);
            } else {
                versioned.add(program);
                report.ok(name, "runs " + program + " with the engine " + Text.word(agent.engine()));
            }
            if (agent.engine() == EngineName.CODEX
                    && (agent.model() == null
                            ? settings.prices().isEmpty()
                            : !settings.prices().containsKey(agent.model()))) {
                report.note(
                        name,
                        "Codex reports no cost, so its tokens count at a cautious estimate. Add its model to prices.");
            }
        });
    }

    /** Asks each coding agent for its version: those on the {@code PATH}, and those that the checked settings name. */
    void checkVersions() {
        versioned.forEach(program -> programs.find(program).ifPresent(file -> checkVersion(program, file)));
    }

    private void checkVersion(String program, Path file) {
        try {
            report.ok(program, programs.version(file) + " at " + file);
        } catch (IOException e) {
            report.problem(program, file + " does not run: " + e.getMessage() + ". Install it again.");
        }
    }
}

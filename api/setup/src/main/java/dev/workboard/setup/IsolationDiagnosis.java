package dev.workboard.setup;

import static java.util.Objects.requireNonNull;

import dev.workboard.node.config.Agent;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Repository;
import dev.workboard.node.config.Settings;
import dev.workboard.workers.isolation.Bubblewrap;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Checks that the isolation which the settings ask for works on this machine. */
record IsolationDiagnosis(DataFolder folder, Settings settings, Bubblewrap bubblewrap, DoctorReport report) {
    void check() {
        List<Agent> agents =
                settings.allAgents().filter(agent -> agent.command() != null).toList();
        boolean required = agents.stream().anyMatch(Agent::requiresIsolation)
                || settings.repositories().values().stream().anyMatch(Repository::isolates);
        if (agents.stream().anyMatch(agent -> !agent.isConfined() && !agent.prefersIsolation())) {
            report.note(
                    "isolation",
                    "Some workers can read the data folder and do all that you can. Set isolate: true for them.");
        }
        if (!required && agents.stream().noneMatch(Agent::prefersIsolation)) {
            return;
        }
        Optional<String> trouble = bubblewrap.trouble();
        if (trouble.isPresent() && required) {
            report.problem("isolation", "The settings ask for it, and " + trouble.get() + ".");
        } else if (trouble.isPresent()) {
            report.note(
                    "isolation",
                    "Agents have at most their own sandbox, and checks have none, because " + trouble.get() + ".");
        } else {
            proveIsolation();
        }
    }

    private void proveIsolation() {
        try {
            new IsolationProof(bubblewrap, folder, settings.isolation()).carryOut();
            report.ok(
                    "isolation",
                    "A trial process could write its own folder, and not see the data folder or this process");
        } catch (IOException e) {
            report.problem("isolation", String.valueOf(e.getMessage()));
        }
        if (settings.isolation().opensNetwork()) {
            report.note(
                    "network", "isolation.network is [any], so isolated processes reach all that this machine does.");
        }
        settings.allAgents()
                .filter(agent -> agent.engine() != null && agent.prefersIsolation())
                .map(agent -> List.of(requireNonNull(Bubblewrap.nameOf(agent)), bubblewrap.describeAccess(agent)))
                .distinct()
                .forEach(access -> report.ok(access.get(0), access.get(1)));
    }
}

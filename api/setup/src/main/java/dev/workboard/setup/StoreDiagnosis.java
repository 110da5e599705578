package dev.workboard.setup;

import static dev.workboard.client.Rpc.params;

import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.PlainText;
import dev.workboard.client.RemoteBackend;
import dev.workboard.client.Rpcs;
import dev.workboard.domain.agent.AgentHealth;
import dev.workboard.forge.Forges;
import dev.workboard.node.config.Repository;
import dev.workboard.node.config.Settings;
import dev.workboard.query.board.BoardSummary;
import dev.workboard.query.inbox.ListRestingAgents;
import java.util.Optional;
import java.util.function.Consumer;

/** Checks what only a backend knows: the repositories' baselines, the boards, and the agents that rest. */
record StoreDiagnosis(Backend backend, Consumer<String> out, DoctorReport report) {
    private static final int LINES_OF_FAILURE = 10;

    void check(Settings settings) {
        if (backend instanceof RemoteBackend) {
            report.ok("server", "runs");
        } else {
            report.note("server", "None runs, and only a server starts agents. Run workboard serve, or workboard run.");
        }
        settings.repositories().forEach(this::checkRepository);
        for (BoardSummary board : backend.read(Rpcs.BOARDS, params())) {
            String repository = board.repository();
            if (repository != null && !settings.repositories().containsKey(repository)) {
                report.problem(
                        board.id().value(),
                        "The board's repository " + repository + " is not in the settings. Add it there.");
            }
        }
        for (ListRestingAgents.Resting agent : backend.read(Rpcs.RESTING_AGENTS, params())) {
            String id = agent.agentId();
            if (agent.state() == AgentHealth.State.PAUSED) {
                report.problem(
                        id, "It is paused: " + agent.reason() + " Mend that, then run workboard resume " + id + ".");
            } else {
                report.note(id, "It is cooling down: " + agent.reason());
            }
        }
    }

    static String describe(Forges.Standing standing) {
        return standing.kind().title() + " takes the token" + (standing.user() == null ? "" : " of " + standing.user())
                + ", which may push to " + standing.repository() + ".";
    }

    private boolean checkForge(String subject, Forges.Standing standing) {
        if (standing.obstacle() != null) {
            report.problem(subject, standing.obstacle());
            return false;
        }
        report.ok(subject, describe(standing));
        Optional.ofNullable(standing.caveat()).ifPresent(caveat -> report.note(subject, caveat));
        return true;
    }

    private void checkRepository(String name, Repository repository) {
        String subject = "repositories." + name;
        Baseline baseline;
        try {
            if (repository.forge() != null
                    && !checkForge(subject, backend.read(Rpcs.FORGE, params().put("repository", name)))) {
                return;
            }
            baseline = Baseline.take(backend, name, out);
        } catch (CommandFailure refused) {
            report.problem(subject, refused.getMessage() + " If the server has older settings, run workboard reload.");
            return;
        }
        if (baseline.obstacle() != null) {
            report.problem(subject, baseline.obstacle());
            return;
        }
        boolean unchecked = repository.checks().isEmpty() && !repository.checksOnRunners();
        String tip = repository.branch() + " is at " + PlainText.shortId(baseline.commit());
        if (unchecked) {
            report.note(subject, tip + ". It has no checks, so any change lands.");
        } else {
            report.ok(subject, tip);
        }
        if (repository.checksOnRunners()) {
            report.note(
                    subject,
                    "Its checks are those in the runners' settings. No check in these settings runs, and no Git hook.");
        }
        if (!baseline.hooks().isEmpty()) {
            report.ok(subject, "These Git hooks run as checks: " + String.join(", ", baseline.hooks()));
        }
        for (Baseline.Step step : baseline.steps()) {
            if (step.passed()) {
                report.ok(subject, step.verdict());
            } else {
                report.problem(subject, step.verdict() + " " + FailureHints.of(step));
                step.endOfOutput(LINES_OF_FAILURE).forEach(line -> report.quote(line));
            }
        }
    }
}

package dev.workboard.workers.runtime;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.card.RunEvent.LaunchAccepted;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Settings;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;

/** Runs the command that the operator configured for an agent. No request and no card has a say in what that is. */
public final class CommandRuntime implements WorkerRuntime {
    /**
     * The variables by which a coding agent tells a program that it runs inside one of its sessions. A worker that
     * inherited them would take itself for a part of that session, and may refuse to start.
     */
    private static final Set<String> AGENT_SESSION_VARIABLES = Set.of(
            "AI_AGENT",
            "CLAUDECODE",
            "CLAUDE_CODE_CHILD_SESSION",
            "CLAUDE_CODE_ENTRYPOINT",
            "CLAUDE_CODE_SESSION_ID",
            "CLAUDE_CODE_SSE_PORT",
            "CLAUDE_PROJECT_DIR",
            "CODEX_CI",
            "CODEX_SANDBOX",
            "CODEX_SANDBOX_NETWORK_DISABLED",
            "CODEX_THREAD_ID",
            "CURSOR_AGENT",
            "GEMINI_CLI",
            "OPENCODE",
            "OPENCODE_PID");

    private final Settings settings;
    private final DataFolder folder;
    private final RunKeys keys;
    private final Map<String, String> inherited;
    private final String ownerToken;
    private final Supplier<String> url;
    private final PidFiles pidFiles;

    public CommandRuntime(
            Settings settings,
            DataFolder folder,
            RunKeys keys,
            Map<String, String> environment,
            String ownerToken,
            Supplier<String> url) {
        this.settings = settings;
        this.folder = folder;
        this.keys = keys;
        this.ownerToken = ownerToken;
        this.url = url;
        this.pidFiles = new PidFiles(folder.runs().resolve(".live"));
        // Workers need their own credentials, such as a model's, from the environment; but never the server's.
        inherited = new HashMap<>(environment);
        inherited.keySet().removeAll(AGENT_SESSION_VARIABLES);
        inherited
                .entrySet()
                .removeIf(variable -> variable.getKey().startsWith("WORKBOARD_")
                        || variable.getValue().equals(ownerToken)
                        || (ownerToken.length() >= MaskingOutputStream.SHORTEST_SECRET
                                && variable.getValue().contains(ownerToken)));
    }

    @Override
    public Optional<String> whyNotFor(String agentId) {
        return settings.agent(agentId).command() != null
                ? Optional.empty()
                : Optional.of("No worker command is configured for " + agentId
                        + ". Set runtime.command, link a Gateway, or let an agent take the card with claim_next.");
    }

    @Override
    public Run start(Job job) throws IOException {
        List<String> command =
                requireNonNull(settings.agent(job.agentId()).command()).words();
        String runId = UUID.randomUUID().toString();
        LaunchAccepted accepted = new LaunchAccepted(
                SessionKey.canonical(job.sessionKey()),
                runId,
                requireNonNullElse(job.provider(), "command"),
                job.model());
        RunKeys.Lent key = keys.lend(job.agentId(), runId);
        Runnable cleanUp = () -> {
            key.close();
            pidFiles.delete(runId);
        };
        try {
            ProcessBuilder builder =
                    new ProcessBuilder(command).directory(job.folder().toFile()).redirectErrorStream(true);
            builder.environment().clear();
            builder.environment().putAll(environment(job, accepted, key));
            pidFiles.write(accepted, null);
            Process process = builder.start();
            RunOutput output = new RunOutput(folder, job.cardId());
            ProcessRun run = new ProcessRun(accepted, process, cleanUp);
            pidFiles.writeQuietly(accepted, process.toHandle());
            run.begin(
                    job.prompt(),
                    new MaskingOutputStream(List.of(job.claimToken(), key.token(), ownerToken), output.writer(runId)));
            return run;
        } catch (IOException | IllegalArgumentException e) {
            cleanUp.run();
            throw new IOException(e.getMessage(), e);
        }
    }

    private Map<String, String> environment(Job job, LaunchAccepted run, RunKeys.Lent key) {
        Map<String, String> variables = new HashMap<>(inherited);
        variables.putAll(Map.of(
                "WORKBOARD_URL",
                url.get(),
                "WORKBOARD_TOKEN",
                key.token(),
                "WORKBOARD_CARD_ID",
                job.cardId().value(),
                "WORKBOARD_CLAIM_TOKEN",
                job.claimToken(),
                "WORKBOARD_AGENT_ID",
                job.agentId(),
                "WORKBOARD_SESSION_KEY",
                run.sessionKey(),
                ProcessTree.RUN_ID_VARIABLE,
                run.runId(),
                "PWD",
                job.folder().toString()));
        variables.compute("WORKBOARD_PROVIDER", (name, absent) -> job.provider());
        variables.compute("WORKBOARD_MODEL", (name, absent) -> job.model());
        return variables;
    }

    @Override
    public List<LaunchAccepted> endOrphans() {
        return pidFiles.endAll();
    }
}

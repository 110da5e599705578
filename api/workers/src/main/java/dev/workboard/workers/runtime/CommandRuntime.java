package dev.workboard.workers.runtime;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.RunEvent.LaunchAccepted;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.EngineName;
import dev.workboard.node.config.HostPaths;
import dev.workboard.node.config.Settings;
import dev.workboard.node.config.ToolSet;
import dev.workboard.workers.engine.Assignment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs the command that the operator configured for an agent. No request and no card has a say in what that is. */
public final class CommandRuntime implements WorkerRuntime {

    private final DataFolder folder;
    private final RunKeys keys;
    private final Map<String, String> inherited;
    private final String ownerToken;
    private final Supplier<String> url;
    private final PidFiles pidFiles;

    public CommandRuntime(
            DataFolder folder, RunKeys keys, Map<String, String> environment, String ownerToken, Supplier<String> url) {

        this.folder = folder;
        this.keys = keys;
        this.ownerToken = ownerToken;
        this.url = url;
        this.pidFiles = new PidFiles(folder.runs().resolve(".live"));
        inherited = WorkerEnvironment.inherited(environment, ownerToken);
    }

    @Override
    public Optional<String> whyNotFor(String agentId, Settings.Agent agent) {
        return agent.command() != null
                ? Optional.empty()
                : Optional.of(
                        "No worker command is configured for " + agentId
                                + ". Run workboard init or set runtime.command, link a Gateway, or let an agent take the card with claim_next.");
    }

    @Override
    public Run start(Job job) throws IOException {
        List<String> command = requireNonNull(job.agent().command()).words();
        EngineName engine = job.agent().engine();
        String runId = UUID.randomUUID().toString();
        LaunchAccepted accepted = new LaunchAccepted(
                SessionKey.canonical(job.sessionKey()),
                runId,
                engine != null ? Text.word(engine) : requireNonNullElse(job.provider(), "command"),
                Values.or(job.model(), job.agent().model()));
        RunKeys.Lent key = keys.lend(job.agentId(), runId);
        Runnable cleanUp = () -> {
            key.close();
            pidFiles.delete(runId);
        };
        Map<String, String> environment = environment(job, accepted, key);
        List<String> secrets = List.of(job.claimToken(), key.token(), ownerToken);
        RunOutput output = new RunOutput(folder, job.cardId());
        try {
            if (engine == null) {
                ProcessRun run = new ProcessRun(
                        accepted,
                        spawn(
                                new ProcessBuilder(afterSetup(job, command)).redirectErrorStream(true),
                                job,
                                environment,
                                accepted),
                        cleanUp);
                run.begin(job.prompt(), new MaskingOutputStream(secrets, output.writer(runId, false)));
                return run;
            }
            List<String> located = new ArrayList<>(command);
            located.set(
                    0,
                    HostPaths.findProgram(command.get(0), environment)
                            .orElseThrow(() -> new IOException("there is no program " + command.get(0)))
                            .toString());
            EngineRun run = new EngineRun(
                    accepted,
                    engine,
                    words -> spawn(new ProcessBuilder(afterSetup(job, words)), job, environment, accepted),
                    new Transcript(secrets, output.writer(runId, true)),
                    job.accounts());
            String mcpUrl = url.get() + "/mcp"
                    + (job.agent().tools() == ToolSet.ALL ? "" : job.reviews() ? "?tools=reviewer" : "?tools=worker");
            RunAccounts accounts = job.accounts();
            run.begin(
                    new Assignment(
                            located,
                            job.folder(),
                            environment,
                            mcpUrl,
                            job.prompt(),
                            accepted.model(),
                            accounts.resumedSession(),
                            accounts.usedBefore(),
                            accounts.allowanceMicros()),
                    cleanUp);
            return run;
        } catch (IOException | IllegalArgumentException e) {
            cleanUp.run();
            throw new IOException(e.getMessage() + (engine == null ? "" : ". workboard doctor says what to mend."), e);
        }
    }

    /** The repository's setup is the first part of the run, so that it is stopped and logged with it and holds up no other start. */
    private static List<String> afterSetup(Job job, List<String> command) {
        if (job.setup().isEmpty()) {
            return command;
        }
        String setup = job.setup().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" "));
        String script = setup
                + " </dev/null >&2 || { echo \"The repository's setup failed with status $?.\" >&2; exit 1; }; exec \"$@\"";
        return Stream.concat(Stream.of("/bin/sh", "-c", script, "sh"), command.stream())
                .toList();
    }

    private Process spawn(ProcessBuilder builder, Job job, Map<String, String> environment, LaunchAccepted run)
            throws IOException {
        builder.directory(job.folder().toFile()).environment().clear();
        builder.environment().putAll(environment);
        pidFiles.write(run, null);
        Process process = builder.start();
        pidFiles.writeQuietly(run, process.toHandle());
        return process;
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
                "WORKBOARD_ROLE",
                job.reviews() ? "review" : "work",
                "PWD",
                job.folder().toString()));
        variables.compute("WORKBOARD_PROVIDER", (name, absent) -> job.provider());
        variables.compute("WORKBOARD_MODEL", (name, absent) -> run.model());
        return variables;
    }

    @Override
    public List<LaunchAccepted> endOrphans() {
        return pidFiles.endAll();
    }
}

package dev.workboard.workers.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.RunEvent.LaunchAccepted;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.node.config.Agent;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.EngineName;
import dev.workboard.node.config.HostPaths;
import dev.workboard.node.config.SecretValues;
import dev.workboard.node.config.Settings;
import dev.workboard.node.config.ToolSet;
import dev.workboard.workers.engine.AgentFiles;
import dev.workboard.workers.engine.Assignment;
import dev.workboard.workers.engine.Engine;
import dev.workboard.workers.engine.RunReport;
import dev.workboard.workers.isolation.Bubblewrap;
import dev.workboard.workers.isolation.SessionFolders;
import dev.workboard.workers.isolation.ShellWords;
import dev.workboard.workers.runtime.WorkerRuntime.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Starts workers as processes of this machine, for a server or for a runner. No request and no card has a say in which program that is. */
public final class WorkerProcesses {
    private static final String CLAIM_TOKEN_VARIABLE = "WORKBOARD_CLAIM_TOKEN";

    /** What all processes of one run share.  */
    private record Launch(
            Job job,
            LaunchAccepted accepted,
            Map<String, String> environment,
            RunSandboxes sandboxes,
            Runnable cleanUp) {}

    private final Supplier<Map<String, String>> inherited;
    private final Supplier<SecretValues> ownSecrets;
    private final Supplier<String> url;
    private final PidFiles pidFiles;
    private final Bubblewrap bubblewrap;
    private final SessionFolders sessions;
    private final Scheduler scheduler;
    private final AtomicLong sessionsPrunedOnDay = new AtomicLong();

    /** {@code ownToken} is the server's or the runner's credential, which no worker gets. */
    public WorkerProcesses(
            DataFolder folder,
            Bubblewrap bubblewrap,
            Supplier<Settings> settings,
            Map<String, String> environment,
            String ownToken,
            Supplier<String> url,
            Scheduler scheduler) {
        this.scheduler = scheduler;
        ownSecrets = () -> SecretValues.of(environment, settings.get()).and(ownToken);
        this.url = url;
        pidFiles = new PidFiles(folder.runs().resolve(".live"));
        inherited = () -> WorkerEnvironment.withoutForgeTokens(
                WorkerEnvironment.inherited(environment, ownToken), settings.get());
        this.bubblewrap = bubblewrap;
        sessions = new SessionFolders(folder);
    }

    public Optional<String> whyNotFor(Agent agent) {
        return agent.requiresIsolation() ? bubblewrap.whyNot() : Optional.empty();
    }

    public boolean isolates(Agent agent) {
        return bubblewrap.isolates(agent);
    }

    public SecretValues secrets() {
        return ownSecrets.get();
    }

    /** Starts a worker, and gives its key back when it has ended. {@code output} is asked for the stream of a transcript, or of a plain command. */
    public WorkerRuntime.Run start(Job job, String runId, RunKeys.Lent key, Function<Boolean, OutputStream> output)
            throws IOException {
        List<String> command = requireNonNull(job.agent().command()).words();
        EngineName engine = job.agent().engine();

        LaunchAccepted accepted = new LaunchAccepted(
                SessionKey.canonical(job.sessionKey()),
                runId,
                engine != null ? Text.word(engine) : requireNonNullElse(job.provider(), "command"),
                Values.or(job.model(), job.agent().model()));

        RunSandboxes sandboxes;
        try {
            pruneSessionsDaily();
            sandboxes = RunSandboxes.open(bubblewrap, sessions, job, url.get());
        } catch (IOException | RuntimeException e) {
            key.giveBack().run();
            throw e;
        }
        Runnable cleanUp = () -> {
            key.giveBack().run();
            sandboxes.close();
            pidFiles.delete(runId);
        };
        Map<String, String> environment = environment(job, accepted, key);
        SecretValues secrets = ownSecrets.get().and(job.claimToken(), key.token());
        try {
            Launch launch = new Launch(job, accepted, environment, sandboxes, cleanUp);
            if (engine == null) {
                PrintStream printed =
                        new PrintStream(new MaskingOutputStream(secrets, output.apply(false)), false, UTF_8);
                return begin(launch, printed::println, printed::close, () -> startCommand(launch, command, printed));
            }
            List<String> located = new ArrayList<>(command);
            located.set(
                    0,
                    HostPaths.findProgram(command.get(0), environment)
                            .orElseThrow(() -> new IOException("there is no program " + command.get(0)))
                            .toString());
            Transcript transcript = new Transcript(secrets, output.apply(true));
            return begin(
                    launch,
                    line -> transcript.add(RunReport.Kind.TEXT, "", line),
                    transcript::close,
                    () -> startEngine(launch, engine, located, transcript));
        } catch (IOException | IllegalArgumentException e) {
            cleanUp.run();
            throw new IOException(e.getMessage() + (engine == null ? "" : ". workboard doctor says what to mend."), e);
        }
    }

    private void pruneSessionsDaily() throws IOException {
        long today = TimeUnit.MILLISECONDS.toDays(System.currentTimeMillis());
        if (sessionsPrunedOnDay.getAndSet(today) != today) {
            sessions.deleteOld();
        }
    }

    private WorkerRuntime.Run begin(
            Launch launch, Consumer<String> output, Runnable closeOutput, RunAfterSetup.Starter worker)
            throws IOException {
        WorkerRuntime.Run run = beginAfterSetup(launch, output, closeOutput, worker);
        launch.sandboxes.abortOverLimit(run, output);
        return run;
    }

    /**
     * Starts the worker. In a review the setup is the change's own code, so it runs apart and without the run's tokens, and what it has
     * left for a coding agent to load is removed.
     */
    private WorkerRuntime.Run beginAfterSetup(
            Launch launch, Consumer<String> output, Runnable closeOutput, RunAfterSetup.Starter worker)
            throws IOException {
        Job job = launch.job;
        WorkerRuntime.Source source = job.source();
        if (source == null || job.role() != WorkerRuntime.Role.REVIEW) {
            return worker.start();
        }
        RunAfterSetup.Starter reviewer = () -> {
            try {
                AgentFiles.removeFrom(job.folder());
            } catch (IOException e) {
                throw new IOException("the change's files for coding agents could not be removed (" + e + ")", e);
            }
            return worker.start();
        };
        if (!source.needsSetup()) {
            return reviewer.start();
        }
        Map<String, String> withoutTokens = new HashMap<>(launch.environment);
        withoutTokens.keySet().removeAll(Set.of(Assignment.TOKEN_VARIABLE, CLAIM_TOKEN_VARIABLE));
        Process setup = spawn(
                new ProcessBuilder("/bin/sh", "-c", setupScript(launch, source)).redirectErrorStream(true),
                launch,
                withoutTokens);
        RunAfterSetup run = new RunAfterSetup(launch.accepted);
        run.begin(
                setup,
                output,
                reviewer,
                () -> {
                    closeOutput.run();
                    launch.cleanUp.run();
                },
                scheduler);
        return run;
    }

    private WorkerRuntime.Run startCommand(Launch launch, List<String> command, OutputStream output)
            throws IOException {
        ProcessRun run = new ProcessRun(
                launch.accepted,
                spawn(
                        new ProcessBuilder(commandLine(launch, command)).redirectErrorStream(true),
                        launch,
                        launch.environment),
                launch.cleanUp);
        run.begin(launch.job.prompt(), output, scheduler);
        return run;
    }

    private WorkerRuntime.Run startEngine(Launch launch, EngineName name, List<String> command, Transcript transcript)
            throws IOException {
        Job job = launch.job;
        RunRecorder recorder = job.recorder();
        EngineRun run = new EngineRun(
                launch.accepted, name, engine -> startProgram(launch, engine), transcript, recorder, scheduler);
        String mcpUrl = launch.sandboxes.addressOf(url.get()) + "/mcp"
                + (job.agent().tools() == ToolSet.ALL ? "" : "?tools=" + Text.word(job.role().tools));
        run.begin(
                new Assignment(
                        command,
                        launch.sandboxes.confinement(),
                        job.folder(),
                        launch.environment,
                        mcpUrl,
                        job.prompt(),
                        launch.accepted.model(),
                        recorder.resumedSession(),
                        recorder.usedBefore(),
                        recorder.allowanceMicros(),
                        job.role() == WorkerRuntime.Role.REVIEW),
                launch.cleanUp);
        return run;
    }

    /** A reviewer's output gives its verdict, so the programs that it runs must not be able to write there. */
    private AgentProgram startProgram(Launch launch, Engine engine) throws IOException {
        Map<String, String> environment = new HashMap<>(launch.environment);
        environment.putAll(engine.variables());
        SocketStreams.Starter starter = words -> spawn(new ProcessBuilder(words), launch, environment);
        List<String> words = commandLine(launch, engine.commandLine());
        return launch.job.role() == WorkerRuntime.Role.REVIEW
                ? SocketStreams.start(starter, words, scheduler)
                : new AgentProgram(starter.start(words), scheduler);
    }

    /** The repository's setup is the first part of the run, so that it is stopped and logged with it and holds up no other start. The worker starts even if it fails, since mending the setup may be its job. */
    private List<String> commandLine(Launch launch, List<String> command) {
        Job job = launch.job;
        List<String> words = new ArrayList<>();
        WorkerRuntime.Source source = job.source();
        if (source != null && source.needsSetup() && job.role() != WorkerRuntime.Role.REVIEW) {
            words.addAll(List.of("/bin/sh", "-c", setupScript(launch, source) + "; exec \"$@\"", "sh"));
        }
        words.addAll(launch.sandboxes.confinement().prefix());
        boolean worksAfterSetup = source != null && !source.setup().isEmpty() && job.role() == WorkerRuntime.Role.WORK;
        words.addAll(worksAfterSetup ? WorkerEnvironment.inVirtualEnvironment(command) : command);
        return words;
    }

    private static String setupScript(Launch launch, WorkerRuntime.Source source) {
        return ShellWords.join(Stream.concat(launch.sandboxes.setupPrefix().stream(), source.setup().stream())
                        .toList()) + " </dev/null >&2 || echo \"The repository's setup failed with status $?.\" >&2";
    }

    private Process spawn(ProcessBuilder builder, Launch launch, Map<String, String> environment) throws IOException {
        builder.directory(launch.job.folder().toFile()).environment().clear();
        builder.environment().putAll(environment);
        pidFiles.write(launch.accepted, null);
        Process process = builder.start();
        launch.sandboxes.watch(process);
        pidFiles.writeQuietly(launch.accepted, process.toHandle());
        return process;
    }

    private Map<String, String> environment(Job job, LaunchAccepted run, RunKeys.Lent key) {
        Map<String, String> variables = inherited.get();
        variables.putAll(Map.of(
                "WORKBOARD_URL",
                url.get(),
                "WORKBOARD_TOKEN",
                key.token(),
                "WORKBOARD_CARD_ID",
                job.cardId().value(),
                CLAIM_TOKEN_VARIABLE,
                job.claimToken(),
                "WORKBOARD_AGENT_ID",
                job.agentId(),
                "WORKBOARD_SESSION_KEY",
                run.sessionKey(),
                ProcessTree.RUN_ID_VARIABLE,
                run.runId(),
                "WORKBOARD_ROLE",
                Text.word(job.role()),
                "PWD",
                job.folder().toString()));
        WorkerEnvironment.exemptFromProxy(variables, url.get());
        variables.compute("WORKBOARD_PROVIDER", (name, absent) -> job.provider());
        variables.compute("WORKBOARD_MODEL", (name, absent) -> run.model());
        return variables;
    }

    /** Ends the workers that the last process on this folder left behind, and returns which they were. */
    public List<LaunchAccepted> endOrphans() {
        return pidFiles.endAll();
    }
}

package dev.workboard.workers.runtime;

import dev.workboard.domain.Text;
import dev.workboard.domain.card.RunEvent.LaunchAccepted;
import dev.workboard.domain.card.Usage;
import dev.workboard.domain.session.Session;
import dev.workboard.node.config.EngineName;
import dev.workboard.workers.engine.Assignment;
import dev.workboard.workers.engine.Engine;
import dev.workboard.workers.engine.Review;
import dev.workboard.workers.engine.RunReport;
import dev.workboard.workers.engine.RunReport.Kind;
import dev.workboard.workers.engine.RunResult;
import dev.workboard.workers.runtime.WorkerRuntime.Ending;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One run of a coding agent. If the session that it was to resume is gone, it starts the program once more, afresh. */
final class EngineRun implements WorkerRuntime.Run, RunReport {
    /** An agent that is asked to stop has this long to report its usage. */
    private static final Duration LAST_WORD = Duration.ofSeconds(3);

    interface Starter {
        AgentProgram start(Engine engine) throws IOException;
    }

    private record Try(
            Assignment assignment,
            Engine engine,
            AgentProgram program,
            AgentOutput output,
            CompletableFuture<Void> reading) {}

    private final LaunchAccepted accepted;
    private final EngineName name;
    private final Starter starter;
    private final Executor executor;
    private final Transcript transcript;
    private final RunRecorder recorder;
    private final CompletableFuture<Ending> aborted = new CompletableFuture<>();
    private final CompletableFuture<Ending> over = new CompletableFuture<>();
    private volatile @Nullable Try current;
    private volatile boolean hasSession;

    EngineRun(
            LaunchAccepted accepted,
            EngineName name,
            Starter starter,
            Transcript transcript,
            RunRecorder recorder,
            Executor executor) {
        this.executor = executor;
        this.accepted = accepted;
        this.name = name;
        this.starter = starter;
        this.transcript = transcript;
        this.recorder = recorder;
    }

    void begin(Assignment assignment, Runnable cleanUp) throws IOException {
        Try first = start(assignment);
        executor.execute(() -> {
            Ending ending =
                    new Ending(Session.Run.FAILED, "The server failed while it watched the agent; its log says why.");
            try {
                ending = await(first);
                if (assignment.resumedSession() != null && !hasSession && !aborted.isDone()) {
                    add(Kind.NOTE, "", "The earlier session could not be resumed, so the agent starts afresh.");
                    ending = await(start(assignment.afresh()));
                }
            } catch (IOException e) {
                ending = new Ending(Session.Run.FAILED, "The agent could not be started again: " + e.getMessage());
            } finally {
                transcript.close();
                cleanUp.run();
                over.complete(ending);
            }
        });
    }

    private Try start(Assignment assignment) throws IOException {
        Engine engine = Engine.of(name, assignment, this);
        AgentProgram program = starter.start(engine);
        AgentOutput output = new AgentOutput(
                engine,
                transcript,
                recorder::warn,
                () -> abort(new Ending(Session.Run.FAILED, "The agent's output did not end, so it was stopped.")));
        engine.begin(program);
        Try started = new Try(assignment, engine, program, output, output.follow(program, executor));
        current = started;
        return started;
    }

    private Ending await(Try running) {
        AgentProgram program = running.program;
        CompletableFuture.anyOf(program.done, aborted).join();
        if (!program.done.isDone() && running.engine.interrupt(program)) {
            program.done
                    .completeOnTimeout(program.process, LAST_WORD.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        }
        Integer status = program.process.isAlive() ? null : program.process.exitValue();
        ProcessTree.end(program.process.toHandle(), accepted.runId());
        program.closeInput();
        ProcessRun.awaitLastOutput(running.reading);
        synchronized (running.engine) {
            Ending own = running.engine.conclude().map(this::endingOf).orElseGet(() -> withoutResult(running, status));
            return aborted.getNow(own);
        }
    }

    private Ending endingOf(RunResult verdict) {
        String failure = verdict.failure();
        return failure == null
                ? new Ending(Session.Run.COMPLETED, null)
                : new Ending(Session.Run.FAILED, transcript.mask(failure), verdict.interruption());
    }

    private Ending withoutResult(Try ended, @Nullable Integer status) {
        String last = ended.output.lastText();
        return new Ending(
                Session.Run.FAILED,
                ended.assignment.command().get(0) + " exited" + (status == null ? "" : " with status " + status)
                        + ", and printed no result that the engine " + Text.word(name) + " can read."
                        + (last.isEmpty() ? "" : " Its last output: " + last));
    }

    @Override
    public void add(Kind kind, String title, String text) {
        transcript.add(kind, title, text);
    }

    @Override
    public void addToCall(String callId, Kind kind, String title, String text) {
        transcript.addToCall(callId, kind, title, text);
    }

    @Override
    public boolean hasSession() {
        return hasSession;
    }

    @Override
    public void continueMessage(String piece) {
        transcript.continueMessage(piece);
    }

    @Override
    public void session(String id) {
        // The id goes on a later command line, where it must not pass for an option.
        if (id.matches("\\w[\\w.:-]{0,199}")) {
            hasSession = true;
            recorder.session(id);
        }
    }

    @Override
    public void used(Usage sessionTotal, @Nullable String model) {
        recorder.used(sessionTotal, model == null ? null : Text.cut(model, 160).replaceAll("\\p{Cc}", ""));
    }

    @Override
    public void reviewed(Review review) {
        recorder.reviewed(review.masked(transcript::mask));
    }

    @Override
    public boolean takeSignOfLife() {
        Try running = current;
        return running != null && running.output.takeSignOfLife();
    }

    @Override
    public LaunchAccepted accepted() {
        return accepted;
    }

    @Override
    public CompletableFuture<Ending> ending() {
        return over;
    }

    @Override
    public void abort(Ending why) {
        aborted.complete(why);
    }
}

package dev.workboard.workers.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import dev.workboard.domain.Unavailable;
import dev.workboard.workers.engine.AgentProcess;
import dev.workboard.workers.isolation.Bubblewrap;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One process of a coding agent. It writes on a thread of its own, since an agent that does not read must stall nobody. */
final class AgentProgram implements AgentProcess {
    private static final Logger LOG = LoggerFactory.getLogger(AgentProgram.class);

    final Process process;
    /** Completes when the process has exited, or is no longer needed. */
    final CompletableFuture<Process> done;

    final InputStream output;

    private final PrintStream input;
    private final TaskQueue writing;

    AgentProgram(Process process, Scheduler scheduler) {
        this(process, process.getOutputStream(), process.getInputStream(), scheduler);
    }

    AgentProgram(Process process, OutputStream input, InputStream output, Scheduler scheduler) {
        writing = scheduler.boundedQueue("an agent's input", 1, 1000, "The agent does not read its input.");
        this.output = output;
        this.process = process;
        done = process.onExit();
        this.input = new PrintStream(input, true, UTF_8);
    }

    @Override
    public void write(String text) {
        send(() -> {
            input.print(text);
            input.flush();
        });
    }

    @Override
    public void closeInput() {
        send(input::close);
    }

    private void send(Runnable write) {
        try {
            writing.execute(write);
        } catch (Unavailable full) {
            LOG.debug("Input for an agent was dropped", full);
        }
    }

    /** Java can send no signal but TERM and KILL. */
    @Override
    public void signalInterrupt() {
        try {
            new ProcessBuilder(
                            "/bin/sh",
                            "-c",
                            "kill -INT " + Bubblewrap.inside(process.toHandle()).pid())
                    .start();
        } catch (IOException e) {
            LOG.warn("An agent could not be interrupted, and is ended instead: {}", e.getMessage());
            process.toHandle().destroy();
        }
    }

    @Override
    public void dismiss() {
        done.complete(process);
    }
}

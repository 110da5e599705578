package dev.workboard.workers.runtime;

import dev.workboard.domain.Text;
import dev.workboard.workers.engine.BoundedLines;
import dev.workboard.workers.engine.Engine;
import dev.workboard.workers.engine.RunReport.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** Reads a coding agent's two streams. The engine gets what it knows, and the transcript keeps the rest as text. */
final class AgentOutput {
    private static final Logger LOG = LoggerFactory.getLogger(AgentOutput.class);
    /** Output counts as endless at 1 GiB. A line counts as 1 KiB at least, and as 16 KiB if the engine does not know it. */
    private static final long MOST_BYTES = 1L << 30;

    private static final int LEAST_KNOWN = 1 << 10;
    private static final int LEAST_UNKNOWN = 16 << 10;

    private final Engine engine;
    private final Transcript transcript;
    private final Consumer<String> warn;
    private final Runnable endless;
    private final AtomicLong weight = new AtomicLong();
    private final AtomicBoolean warned = new AtomicBoolean();
    private volatile boolean alive;
    private volatile String lastText = "";

    AgentOutput(Engine engine, Transcript transcript, Consumer<String> warn, Runnable endless) {
        this.engine = engine;
        this.transcript = transcript;
        this.warn = warn;
        this.endless = endless;
    }

    CompletableFuture<Void> follow(AgentProgram program, Executor executor) {
        return CompletableFuture.allOf(
                CompletableFuture.runAsync(() -> read(program.output, true), executor),
                CompletableFuture.runAsync(() -> read(program.process.getErrorStream(), false), executor));
    }

    /** Returns whether the engine has known any line since the last call. */
    boolean takeSignOfLife() {
        boolean was = alive;
        alive = false;
        return was;
    }

    /** Returns the last line that was kept as text, which is often why a program gave up. */
    String lastText() {
        return lastText;
    }

    private void read(InputStream stream, boolean structured) {
        try (stream) {
            BoundedLines lines = new BoundedLines(stream);
            for (BoundedLines.Line line = lines.next(); line != null; line = lines.next()) {
                boolean known = structured && isKnown(line.json());
                if (known) {
                    alive = true;
                } else {
                    keep(line);
                }
                if (weight.addAndGet(Math.max(line.bytes(), known ? LEAST_KNOWN : LEAST_UNKNOWN)) > MOST_BYTES) {
                    endless.run();
                    return;
                }
            }
        } catch (IOException closed) {
            LOG.debug("An agent closed its output", closed);
        }
    }

    private boolean isKnown(JsonNode message) {
        synchronized (engine) {
            return message.isObject() && engine.read(message);
        }
    }

    private void keep(BoundedLines.Line line) {
        if (line.tooLong()) {
            lastText = "The agent printed a line of " + (line.bytes() >> 20) + " MiB. A line is read only up to "
                    + (BoundedLines.LONGEST >> 20) + " MiB, so it was skipped.";
            transcript.add(Kind.NOTE, "", lastText);
            if (!warned.getAndSet(true)) {
                warn.accept(lastText);
            }
        } else if (!line.text().isBlank()) {
            lastText = Text.cut(transcript.mask(line.text()).strip(), 500);
            transcript.add(Kind.TEXT, "", line.text());
        }
    }
}

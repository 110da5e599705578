package dev.workboard.workers.engine;

import dev.workboard.domain.card.Usage;
import org.jspecify.annotations.Nullable;

/** Receives what an engine learns from an agent's output. */
public interface RunReport {
    /** The kinds of entry in a transcript. {@code TEXT} is output that the engine does not know. */
    enum Kind {
        MESSAGE,
        TOOL,
        RESULT,
        ERROR,
        NOTE,
        TEXT
    }

    void add(Kind kind, String title, String text);

    /** Adds a call of a tool, or its result. Calls may run side by side, so the id says which belong together. */
    void addToCall(String callId, Kind kind, String title, String text);

    /** Adds a piece to the agent's message, or begins one. */
    void continueMessage(String piece);

    /** The agent has begun this session, or has found the one that it was to resume. */
    void session(String id);

    /** Gives all that the session has used so far, in earlier runs too. */
    void used(Usage sessionTotal, @Nullable String model);

    /** The model itself has given this verdict on a change. */
    void reviewed(Review review);
}

package dev.workboard.protocol.card;

import static dev.workboard.protocol.param.Params.LONG_TEXT;
import static dev.workboard.protocol.param.Params.text;
import static dev.workboard.protocol.param.Params.time;

import dev.workboard.command.card.ValuePatch;
import dev.workboard.domain.card.Attempt;
import dev.workboard.domain.card.Execution;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a card's execution and attempts from the arguments. */
final class RunParams {
    private static final Param<String> ID = text("id", LONG_TEXT, "");
    private static final Param<Execution.Mode> MODE = Params.choiceOrDefault("mode", Execution.Mode.class, "");
    private static final Param<Execution.State> STATE = Params.choiceOrDefault("status", Execution.State.class, "");
    private static final Param<Attempt.State> OUTCOME = Params.choiceOrDefault("status", Attempt.State.class, "");
    private static final Param<String> ENGINE = text("engine", 160, "");
    private static final Param<String> MODEL = text("model", 160, "");
    private static final Param<String> SESSION_KEY = text("sessionKey", LONG_TEXT, "");
    private static final Param<String> RUN_ID = text("runId", LONG_TEXT, "");
    private static final Param<String> ERROR = text("error", Attempt.ERROR_LIMIT, "");
    private static final Param<Long> STARTED_AT = time("startedAt", "");
    private static final Param<Long> UPDATED_AT = time("updatedAt", "");
    private static final Param<Long> ENDED_AT = time("endedAt", "");
    private static final Signature RUN = Signature.taking(ID, MODE, ENGINE, MODEL, SESSION_KEY, RUN_ID, STARTED_AT);

    static final Param<Args> EXECUTION =
            Params.object("execution", RUN.and(STATE, UPDATED_AT), "Replaces the execution whole; null removes it.");
    static final Param<List<Args>> ATTEMPTS = Params.objects("attempts", RUN.and(OUTCOME, ENDED_AT, ERROR), "");

    private RunParams() {}

    /**
     * Returns the patch's change to the execution, or null if it makes none. An execution with no id, engine, model,
     * session or run removes the present one.
     */
    static @Nullable ValuePatch<Execution> execution(Args patch, long now) {
        Args given = patch.get(EXECUTION);
        if (given == null
                || Stream.of(ID, ENGINE, MODEL, SESSION_KEY, RUN_ID).allMatch(param -> given.get(param) == null)) {
            return patch.has(EXECUTION) ? new ValuePatch<>(null) : null;
        }
        long startedAt = given.get(STARTED_AT, now);
        return new ValuePatch<>(new Execution(
                given.get(ID, UUID.randomUUID().toString()),
                given.get(MODE, Execution.Mode.AUTONOMOUS),
                given.get(STATE, Execution.State.IDLE),
                startedAt,
                given.get(UPDATED_AT, startedAt),
                given.get(ENGINE),
                given.get(MODEL),
                given.get(SESSION_KEY),
                given.get(RUN_ID)));
    }

    static Attempt attempt(Args given, long now) {
        return new Attempt(
                given.get(ID, UUID.randomUUID().toString()),
                given.get(OUTCOME, Attempt.State.RUNNING),
                given.get(STARTED_AT, now),
                given.get(ENDED_AT),
                given.get(MODE),
                given.get(ENGINE),
                given.get(MODEL),
                given.get(SESSION_KEY),
                given.get(RUN_ID),
                given.get(ERROR));
    }
}

package dev.workboard.api.dispatch;

import static dev.workboard.api.catalog.Common.BOARD_FILTER;
import static dev.workboard.api.catalog.Common.ID;
import static dev.workboard.api.param.Signature.needing;
import static dev.workboard.api.param.Signature.taking;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.api.catalog.Declarations;
import dev.workboard.api.catalog.Invocation;
import dev.workboard.api.param.Param;
import dev.workboard.api.param.Params;
import dev.workboard.command.dispatch.DataPass;
import dev.workboard.domain.Refusal;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The data pass. No worker runtime exists, so nothing starts and ready cards stay ready. */
public final class DispatchOperations {
    private static final Param<Double> MAX_STARTS = Params.number("maxStarts", "A whole number above 0. Default: 3.");

    private record Dispatched(
            @JsonUnwrapped DataPass.Outcome data,
            @Nullable List<Object> started,
            @Nullable List<Object> startFailures,
            int count) {}

    private DispatchOperations() {}

    public static void declare(Declarations all) {
        all.write(
                        taking(BOARD_FILTER),
                        call -> call.send(new DataPass(call.get(BOARD_FILTER)))
                                .thenApply(data -> new Dispatched(data, null, null, data.count())))
                .tool("dispatch", "Run the housekeeping pass.");
        all.write(taking(BOARD_FILTER, MAX_STARTS), call -> dispatch(call, false))
                .method("cards.dispatch", "Runs the data pass.");
        all.write(taking(BOARD_FILTER, MAX_STARTS), call -> dispatch(call, true))
                .method("cards.dispatchWithOptions", "The same.");
        all.write(needing(ID), call -> {
                    throw new Refusal(
                            Refusal.Reason.NO_RUNTIME,
                            "No worker runtime is configured, so " + call.require(ID) + " cannot be started.");
                })
                .method("cards.start", "Starts a worker.");
    }

    private static CompletableFuture<?> dispatch(Invocation call, boolean withOptions) {
        Double maxStarts = call.args().requireIfPresent(MAX_STARTS);
        if (maxStarts != null && (!withOptions || maxStarts < 1 || maxStarts % 1 != 0)) {
            throw Refusal.invalid("maxStarts must be a whole number above 0, given to dispatchWithOptions.");
        }
        return call.send(new DataPass(call.get(BOARD_FILTER)))
                .thenApply(data -> new Dispatched(data, List.of(), List.of(), data.count()));
    }
}

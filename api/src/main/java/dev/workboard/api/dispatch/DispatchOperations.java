package dev.workboard.api.dispatch;

import static dev.workboard.api.catalog.Common.*;
import static dev.workboard.api.param.Signature.needing;
import static dev.workboard.api.param.Signature.taking;

import dev.workboard.api.catalog.Declarations;
import dev.workboard.api.catalog.Invocation;
import dev.workboard.api.param.Param;
import dev.workboard.api.param.Params;
import dev.workboard.command.dispatch.ClaimNext;
import dev.workboard.command.dispatch.DataPass;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Starting and stopping work, taking the next card, and asking why a card waits. */
public final class DispatchOperations {
    private static final int DEFAULT_STARTS = 3;
    private static final Param<Double> MAX_STARTS = Params.number("maxStarts", "A whole number above 0. Default: 3.");
    private static final Param<String> PROVIDER = Params.text("provider", 160, "Passed on to the runtime.");
    private static final Param<String> MODEL = Params.text("model", 160, "Passed on to the runtime.");
    private static final Param<List<String>> LABELS =
            Params.texts("labels", 12, 40, "Only cards with all of these labels.");

    private DispatchOperations() {}

    public static void declare(Declarations all) {
        all.write(
                        needing(OWNER_ID).and(BOARD_FILTER, LABELS, TTL_SECONDS, WAIT_SECONDS),
                        call -> call.dispatch()
                                .claimNext(
                                        call.caller(),
                                        new ClaimNext(
                                                call.requireOwner(),
                                                call.get(BOARD_FILTER),
                                                call.get(LABELS, List.of()),
                                                call.get(TTL_SECONDS)),
                                        call.get(WAIT_SECONDS, Duration.ZERO)))
                .method(
                        "cards.claimNext",
                        "`{card, token, workerContext}` for the first ready card that is this owner's or unassigned; or `{reason, busyWith?}`, where the reason is `nothing_ready` or `owner_busy`.")
                .taking(taking(BOARD_FILTER, LABELS, TTL_SECONDS, WAIT_SECONDS))
                .tool(
                        "claim_next",
                        "Start here when you want work. It claims the most urgent ready card that is yours or unassigned, and gives you its token and context. "
                                + "Then do the work, send heartbeats, and end with complete or block. The reason nothing_ready means that there is no work now; owner_busy, that you must first finish the card in busyWith.");
        all.read(
                        needing(ID),
                        call -> call.dispatch()
                                .explain(call.caller(), call.require(ID))
                                .thenApply(holds -> Map.of("holds", holds)))
                .usingLink()
                .method(
                        "cards.explain",
                        "`{holds: [{reason, message, cardId?}]}`: all that keeps dispatch from starting the card.")
                .tool(
                        "explain",
                        "Find out why a card is not starting, and what would clear each hold. No_runtime only means that no worker is started for it: you can still claim it.");
        all.write(
                        taking(BOARD_FILTER),
                        call -> call.send(new DataPass(call.get(BOARD_FILTER))).thenApply(Pass.Report::of))
                .tool(
                        "dispatch",
                        "Tidy the board now: make cards ready whose parents are done or whose date has come, and fail runs that are overdue. It starts no workers.");
        all.write(taking(BOARD_FILTER, MAX_STARTS.describedAs("Refused here; see `dispatchWithOptions`.")), call -> {
                    if (call.args().has(MAX_STARTS)) {
                        throw Refusal.invalid("maxStarts belongs to workboard.cards.dispatchWithOptions.");
                    }
                    return pass(call, call.get(BOARD_FILTER));
                })
                .usingLink()
                .method(
                        "cards.dispatch",
                        "`{promoted, reclaimed, blocked, orchestrated, started, startFailures, skipped, count}`. The data pass, then up to 3 starts.");
        all.write(taking(BOARD_FILTER, MAX_STARTS), call -> pass(call, call.get(BOARD_FILTER)))
                .usingLink()
                .method("cards.dispatchWithOptions", "The same, with another limit of starts.");
        all.write(
                        needing(ID).and(PROVIDER, MODEL),
                        call -> call.dispatch()
                                .start(call.caller(), call.require(ID), call.get(PROVIDER), call.get(MODEL)))
                .usingLink()
                .method(
                        "cards.start",
                        "`{cardId, title, sessionKey, runId, card}`. Starts a worker on a card in backlog, todo or ready.");
        all.write(
                        needing(ID),
                        call -> call.dispatch()
                                .stop(call.caller(), call.require(ID))
                                .thenCompose(card -> call.services()
                                        .link()
                                        .abortRunIn(card.session())
                                        .thenApply(aborted -> Map.of("card", card))))
                .usingLink()
                .method("cards.stop", "Blocks a card that is being worked on, and answers when its worker is gone.");
        all.read(needing(ID), DispatchOperations::logs)
                .method(
                        "cards.logs",
                        "`{runs: [{runId, output, truncated}]}`: the kept output of the card's latest workers, oldest first.");
    }

    /** The data pass and then starts. */
    static CompletableFuture<Pass.Report> pass(Invocation call, @Nullable BoardId board) {
        double maxStarts = call.get(MAX_STARTS, (double) DEFAULT_STARTS);
        if (maxStarts < 1 || maxStarts % 1 != 0) {
            throw Refusal.invalid("maxStarts must be a whole number above 0.");
        }
        return call.dispatch().pass(call.caller(), board, (long) maxStarts);
    }

    private static CompletableFuture<?> logs(Invocation call) {
        CardId id = call.require(ID);
        return call.ask(views -> views.card(id))
                .thenCompose(call.dispatch()::output)
                .thenApply(runs -> Map.of("runs", runs));
    }
}

package dev.workboard.protocol.gate;

import static dev.workboard.protocol.catalog.CommonParams.BOARD_FILTER;
import static dev.workboard.protocol.param.Signature.taking;

import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.board.BoardId;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.query.inbox.ListMaybeStuck;
import dev.workboard.query.inbox.ReadInbox;
import dev.workboard.query.usage.ReadScorecard;
import dev.workboard.workers.dispatch.Dispatch;
import dev.workboard.workers.dispatch.Requester;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The operations that tell a person where their attention is needed, and which agents are worth their cost. */
public final class OversightOperations implements OperationGroup {
    private static final int FETCH_SECONDS = 3;
    private static final Param<Long> LIMIT = Params.whole("limit", 0, 500, "Default: 100.");
    private static final Param<ReadScorecard.Grouping> BY =
            Params.choice("by", ReadScorecard.Grouping.class, "Default: `agent`.");
    private static final Param<Long> SINCE = Params.whole("since", 0, "Only cards that have ended since this time.");

    private final Dispatch dispatch;
    private final Repositories repositories;
    private final GitCalls git;

    public OversightOperations(Dispatch dispatch, Repositories repositories, GitCalls git) {
        this.dispatch = dispatch;
        this.repositories = repositories;
        this.git = git;
    }

    public static void declare(Declarations<OversightOperations> all) {
        all.read(taking(BOARD_FILTER, LIMIT), OversightOperations::inbox)
                .withinBoards()
                .answering(ReadInbox.Inbox.class)
                .method(
                        "inbox.read",
                        "`{items, total, hasMore}`: all that only a person can free. Each item has a `kind`, and the `action` that frees it.");
        all.read(taking(BY, BOARD_FILTER, SINCE), OversightOperations::scorecard)
                .answering(ReadScorecard.Scorecard.class)
                .method(
                        "scorecard.read",
                        "`{rows, flakyTests, hasMore}`. Each row is a `key` with `{landed, firstTry, abandoned, reverted, costPerLandedUsd?, medianMs?, smallSample}`.");
    }

    /** The views name the few waiting cards that may be stuck, and the rules of dispatch say which are. */
    private CompletableFuture<?> inbox(Invocation call) {
        BoardId board = call.get(BOARD_FILTER);
        Requester caller = new Requester(call.caller().actor(), call.caller().access());
        return call.ask(new ListMaybeStuck(board))
                .thenCompose(cards -> dispatch.explainAll(caller, cards))
                .thenCompose(holds ->
                        call.ask(new ReadInbox(board, call.get(LIMIT, 100L).intValue(), holds, repositories.names())));
    }

    /** A revert by hand shows only when its branch is fetched, so that is given a moment first. */
    private CompletableFuture<?> scorecard(Invocation call) {
        CompletableFuture<?>[] fetches = repositories.names().stream()
                .map(name -> git.run(() -> repositories.fetch(repositories.open(name)))
                        .exceptionally(away -> ""))
                .toArray(CompletableFuture<?>[]::new);
        return CompletableFuture.allOf(fetches)
                .completeOnTimeout(null, FETCH_SECONDS, TimeUnit.SECONDS)
                .thenCompose(fetched -> call.ask(new ReadScorecard(
                        call.get(BY, ReadScorecard.Grouping.AGENT), call.get(BOARD_FILTER), call.get(SINCE, 0L))));
    }
}

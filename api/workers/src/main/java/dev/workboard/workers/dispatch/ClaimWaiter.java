package dev.workboard.workers.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.card.ClaimCard;
import dev.workboard.command.dispatch.ClaimNext;
import dev.workboard.command.dispatch.HandBack;
import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.board.Orchestration;
import dev.workboard.domain.card.Card;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.card.ReadWorkerContext;
import dev.workboard.query.card.WorkerContext;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One call of {@code claimNext}. Its tries run one after the other, so it never gets two cards. */
@SuppressWarnings("FutureReturnValueIgnored") // each chain ends in the answer
final class ClaimWaiter {
    /** What a try has shown. */
    enum Result {
        CLAIMED,
        /** No card is ready for this caller's board and labels. */
        NOTHING,
        /** The try says nothing about other callers: this one is busy or gone, or the log is away. */
        UNTELLING
    }

    private static final ClaimNext.Outcome NO_CARD = new ClaimNext.Outcome(null, null);

    final ClaimWaiters.Request request;
    final CompletableFuture<ClaimWaiters.Answer> answer = new CompletableFuture<>();
    private final Queries queries;
    private final Writer writer;
    private CompletableFuture<Result> latestTry = CompletableFuture.completedFuture(Result.UNTELLING);
    private volatile ClaimNext.@Nullable Outcome latestOutcome;
    private volatile @Nullable Orchestration boardOfClaim;

    ClaimWaiter(ClaimWaiters.Request request, Queries queries, Writer writer) {
        this.request = request;
        this.queries = queries.limitedTo(request.actor().boardAccess());
        this.writer = writer;
    }

    synchronized CompletableFuture<Result> tryToClaim() {
        latestTry = latestTry.thenCompose(before -> hasCard() || answer.isDone()
                ? CompletableFuture.completedFuture(Result.UNTELLING)
                : request.send().apply(new UnlessGone()).handle(this::tried));
        return latestTry;
    }

    /** Answers with the reason for having no card, once the tries that are under way have found none. */
    synchronized void giveUp() {
        latestTry.thenRun(() -> {
            ClaimNext.Outcome outcome = latestOutcome;
            if (outcome != null && outcome.claimed() == null) {
                answer.complete(ClaimWaiters.Answer.none(outcome.busy()));
            }
        });
    }

    private boolean hasCard() {
        ClaimNext.Outcome outcome = latestOutcome;
        return outcome != null && outcome.claimed() != null;
    }

    /** A caller that is already waiting keeps waiting while the log is away. */
    private Result tried(ClaimNext.Outcome outcome, @Nullable Throwable failure) {
        if (failure != null) {
            if (latestOutcome == null
                    || !(failure instanceof Unavailable || failure.getCause() instanceof Unavailable)) {
                answer.completeExceptionally(failure);
            }
            return Result.UNTELLING;
        }
        latestOutcome = outcome;
        if (outcome.claimed() != null) {
            deliver(outcome.claimed());
            return Result.CLAIMED;
        }
        return outcome.busy() != null || answer.isDone() ? Result.UNTELLING : Result.NOTHING;
    }

    /** The token must reach its owner even if the context cannot be read. A card whose caller has gone is handed back. */
    private void deliver(ClaimCard.Claimed claimed) {
        contextOf(claimed.card()).whenComplete((context, failure) -> {
            if (!answer.complete(new ClaimWaiters.Answer(claimed.card(), claimed.token(), context, null, null))
                    && !request.repeatable()) {
                writer.send(new HandBack(RunClaim.of(claimed.card())), request.actor());
            }
        });
    }

    private CompletableFuture<String> contextOf(Card card) {
        return Optional.ofNullable(boardOfClaim)
                .flatMap(board -> WorkerContext.withoutViews(card, board, card.updatedAt()))
                .map(CompletableFuture::completedFuture)
                .orElseGet(() -> queries.ask(new ReadWorkerContext(card)));
    }

    /** Claims nothing for a caller that has left while the command was queued. */
    private final class UnlessGone implements Command<ClaimNext.Outcome> {
        @Override
        public ClaimNext.Outcome run(Call call) {
            ClaimNext.Outcome outcome =
                    answer.isDone() ? NO_CARD : request.command().run(call);
            if (outcome.claimed() != null) {
                boardOfClaim = call.orchestration(outcome.claimed().card().board());
            }
            return outcome;
        }

        @Override
        public Class<?> commandType() {
            return ClaimNext.class;
        }
    }
}

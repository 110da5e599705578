package dev.workboard.protocol.gate;

import static dev.workboard.protocol.catalog.CommonParams.ID;
import static dev.workboard.protocol.param.Signature.needing;

import dev.workboard.command.card.ClaimScope;
import dev.workboard.delivery.change.CardWorktrees;
import dev.workboard.delivery.change.Reverts;
import dev.workboard.delivery.change.Takeover;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.query.card.ReadCard;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The operations with which somebody works on a card's code outside its worktree, or undoes what it has landed. */
public final class TakeoverOperations implements OperationGroup {
    private static final Param<List<String>> COMMITS = Params.texts(
                    "commits", 1000, 64, "Commits that you have, the newest first.")
            .map(commits -> {
                if (!commits.stream().allMatch(commit -> commit.matches("\\p{XDigit}{40,64}"))) {
                    throw Refusal.invalid("commits", "commits must be whole hashes.");
                }
                return commits;
            });
    private static final Param<String> BUNDLE =
            Params.verbatim("bundle", "A Git bundle of your branch since it left the target branch, in base64.");
    private static final Param<String> SUMMARY = Params.text("summary", 2000, "What you have changed.");
    private static final Param<Long> AFTER_ROUND = Params.whole(
            "afterRound", 0, "The round that your branch builds on. If a later one has come, the call is refused.");
    private static final Param<String> REASON = Params.text("reason", 2000, "Why. It goes into the commit's message.");

    public record MergeBase(@Nullable String base) {}

    private final Takeover takeover;
    private final Reverts reverts;
    private final GitCalls git;

    public TakeoverOperations(Repositories repositories, CardWorktrees worktrees, GitCalls git) {
        takeover = new Takeover(repositories, worktrees);
        reverts = new Reverts(repositories);
        this.git = git;
    }

    public static void declare(Declarations<TakeoverOperations> all) {
        all.write(
                        needing(ID).and(COMMITS),
                        (group, call) -> group.withCard(
                                call, card -> group.takeover.checkOut(card, call.get(COMMITS, List.of()))))
                .withinBoards()
                .answering(Takeover.Work.class)
                .method(
                        "cards.checkout",
                        "`{repository, commit, base, round, pack}`: the card's work so far as one commit, with a Git pack in base64 of what you lack.")
                .tool(
                        "checkout",
                        "Used by the command workboard checkout, which puts a card's code on a branch of your checkout. Run that command instead.");
        all.read(
                        needing(ID, COMMITS),
                        (group, call) -> group.withCard(
                                call,
                                card -> new MergeBase(group.takeover
                                        .mergeBase(card, call.require(COMMITS))
                                        .orElse(null))))
                .withinBoards()
                .answering(MergeBase.class)
                .method("cards.mergeBase", "`{base?}`: the first of the commits that the card's target branch has.")
                .tool("merge_base", "Used by the command workboard submit. Run that command instead.");
        all.write(needing(ID, BUNDLE).and(SUMMARY, AFTER_ROUND), TakeoverOperations::submit)
                .withinBoards()
                .method(
                        "cards.submit",
                        "Hands a branch in as the card's next round, in the caller's name. It is screened, checked and reviewed as a worker's is.")
                .scoped(ClaimScope.Rule.CLAIM_REQUIRED)
                .tool(
                        "submit",
                        "Hands in the code for a card that you have claimed, in place of complete. Commit your work, and run the command workboard submit CARD, which calls this.");
        all.write(needing(ID, REASON), TakeoverOperations::revert)
                .method(
                        "cards.revert",
                        "`{card}`: a new card, whose change undoes what this one has landed. It needs no agent unless it conflicts or fails its checks.");
    }

    private interface CardWork<T> {
        T on(Card card) throws IOException;
    }

    private <T> CompletableFuture<T> withCard(Invocation call, CardWork<T> work) {
        return call.ask(new ReadCard(call.require(ID))).thenCompose(card -> git.run(() -> work.on(card)));
    }

    private CompletableFuture<?> submit(Invocation call) {
        byte[] bundle;
        try {
            bundle = Base64.getMimeDecoder().decode(call.require(BUNDLE));
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid("bundle", "bundle must be in base64.");
        }
        return withCard(
                        call,
                        card -> takeover.submission(
                                card, call.target(), bundle, call.get(SUMMARY), call.get(AFTER_ROUND)))
                .thenCompose(command -> (command.isPresent()
                                ? call.send("card", command.get())
                                : call.ask("card", new ReadCard(call.require(ID))))
                        .thenApply(Object.class::cast));
    }

    private CompletableFuture<?> revert(Invocation call) {
        return withCard(call, card -> reverts.of(card, call.require(REASON)))
                .thenCompose(command -> call.send("card", command));
    }
}

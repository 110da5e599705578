package dev.workboard.protocol.gate;

import static dev.workboard.protocol.catalog.CommonParams.ID;
import static dev.workboard.protocol.catalog.CommonParams.TOKEN;
import static dev.workboard.protocol.param.Signature.needing;

import dev.workboard.command.gate.OverrideGate;
import dev.workboard.command.gate.RecheckChange;
import dev.workboard.command.gate.ReviewChange;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import dev.workboard.delivery.git.Diff;
import dev.workboard.delivery.receipt.DsseEnvelope;
import dev.workboard.delivery.receipt.Receipts;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.access.Scope;
import dev.workboard.domain.card.CardChange;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import dev.workboard.query.card.ReadCard;
import dev.workboard.query.gate.ReadLanding;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

public final class GateOperations implements OperationGroup {
    private static final int LONGEST_DIFF = 1_000_000;
    private static final Param<String> COMMIT = Params.text(
                    "commit",
                    64,
                    "The commit that you reviewed, or its first 7 characters. It is refused if the change is another by now.")
            .map(commit -> {
                if (!commit.matches("\\p{XDigit}{7,}")) {
                    throw Refusal.invalid("commit", "commit must be 7 or more hexadecimal digits.");
                }
                return commit.toLowerCase(Locale.ROOT);
            });
    private static final Param<String> COMMENT = Params.text("comment", 16_000, "");
    private static final Param<String> REASON = Params.text("reason", 2000, "");
    private static final Param<Boolean> LAND = Params.flag(
            "land", "Land the card's last commit, unchecked. Default: false, which makes it done with nothing landed.");
    private static final Param<String> CARD_OR_COMMIT =
            Params.text("id", 120, "A card's id or a landed commit, or the start of either.");
    private static final Param<String> REPOSITORY = Params.text("repository", 80, "Its name in the settings.");

    private interface GitWork {
        Object run() throws IOException;
    }

    private final Repositories repositories;
    private final Receipts receipts;
    /** Git's work waits for files and remotes, so it has threads of its own. */
    private final TaskQueue threads;

    public GateOperations(Repositories repositories, Receipts receipts, Scheduler scheduler) {
        this.repositories = repositories;
        this.receipts = receipts;
        threads = scheduler.boundedQueue(
                "Git for callers", 2, 256, "Too many diffs, receipts and audits are waiting. Try again in a moment.");
    }

    public static void declare(Declarations<GateOperations> all) {
        all.write(needing(ID).and(COMMIT, COMMENT), call -> review(call, true, call.get(COMMENT)))
                .orWith(Scope.APPROVALS)
                .method(
                        "cards.approve",
                        "Approves the change that awaits review. `operator.approvals` serves too, and is needed where `review` is `human`.")
                .taking(needing(ID).and(COMMIT, COMMENT, TOKEN))
                .tool(
                        "approve",
                        "Approve the change of a card that awaits review and that you did not work on. Read its diff first.");
        all.write(needing(ID, COMMENT).and(COMMIT), call -> review(call, false, call.require(COMMENT)))
                .orWith(Scope.APPROVALS)
                .method(
                        "cards.requestChanges",
                        "Returns the change to its worker, whose prompt gets the comment. `operator.approvals` serves too.")
                .taking(needing(ID, COMMENT).and(COMMIT, TOKEN))
                .tool(
                        "request_changes",
                        "Send the change of a card that awaits review back to its worker. Say in the comment exactly what must change.");
        all.approvals(
                        needing(ID, REASON).and(LAND),
                        call -> call.send(
                                "card",
                                new OverrideGate(call.require(ID), call.require(REASON), call.get(LAND, false))))
                .method(
                        "cards.override",
                        "Lets a card pass the gate without its checks and review, and records who did so and why.");
        all.write(needing(ID), call -> call.send("card", new RecheckChange(call.require(ID))))
                .method(
                        "cards.recheck",
                        "Runs the checks of the card's latest commit again, with no new run of its worker. If they fail, the branch's tip is checked again too.");
        all.read(needing(ID), GateOperations::diff)
                .withinBoards()
                .answering(Diff.class)
                .method(
                        "cards.diff",
                        "`{commit, base, diff, files, truncated}`: the card's latest commit. A file's text may take 100,000 characters, and all a million.")
                .tool("diff", "Read the diff of a card's submitted change.");
        all.read(
                        needing(CARD_OR_COMMIT),
                        (group, call) -> call.ask(new ReadLanding(call.require(CARD_OR_COMMIT)))
                                .thenCompose(landing ->
                                        group.inBackground(() -> Map.of("receipt", group.receipts.of(landing)))))
                .withinBoards()
                .answering(Answer.with("receipt", DsseEnvelope.class))
                .method("receipts.get", "`{receipt}`: the signed DSSE envelope of a landed change.");
        all.read(
                        Signature.NONE,
                        (group, call) -> group.inBackground(() -> Map.of("publicKey", group.receipts.publicKey())))
                .withinBoards()
                .answering(Answer.with("publicKey", String.class))
                .method("receipts.publicKey", "`{publicKey}`, in PEM.");
        all.read(
                        needing(REPOSITORY),
                        (group, call) -> group.inBackground(() -> group.receipts.audit(call.require(REPOSITORY))))
                .answering(Receipts.Audit.class)
                .method(
                        "repositories.audit",
                        "`{branch, since, tip, commits, withoutReceipt, unreceipted, rewritten}`. It names up to 1000 of the branch's commits that have no receipt.");
    }

    private static CompletableFuture<?> review(Invocation call, boolean approves, @Nullable String comment) {
        CardChange.Standing standing = call.byAgent()
                ? CardChange.Standing.AGENT
                : Scope.APPROVALS.within(call.caller().scopes())
                        ? CardChange.Standing.APPROVER
                        : CardChange.Standing.OPERATOR;
        return call.send(
                "card",
                new ReviewChange(call.require(ID), standing, approves, call.get(COMMIT), comment, call.get(TOKEN)));
    }

    private CompletableFuture<?> diff(Invocation call) {
        return call.ask(new ReadCard(call.require(ID)))
                .thenCompose(card -> inBackground(() -> repositories.diff(card, LONGEST_DIFF)));
    }

    private CompletableFuture<Object> inBackground(GitWork work) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return work.run();
                    } catch (IOException e) {
                        throw new Refusal(Refusal.Reason.REPOSITORY, String.valueOf(e.getMessage()));
                    }
                },
                threads);
    }
}

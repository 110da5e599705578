package dev.workboard.protocol.gate;

import static dev.workboard.protocol.catalog.CommonParams.ID;
import static dev.workboard.protocol.catalog.CommonParams.TOKEN;
import static dev.workboard.protocol.param.Signature.needing;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.gate.OverrideGate;
import dev.workboard.command.gate.RecheckChange;
import dev.workboard.command.gate.ReviewChange;
import dev.workboard.delivery.change.ChangeReader;
import dev.workboard.delivery.git.Diff;
import dev.workboard.delivery.receipt.DsseEnvelope;
import dev.workboard.delivery.receipt.Receipts;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.access.Scope;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.LineComment;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.LineParams;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.card.ReadCard;
import dev.workboard.query.gate.ReadLanding;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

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

    private static final int LONGEST_FILE = 8_000_000;
    private static final Param<Long> SINCE_ROUND = Params.whole(
            "sinceRound",
            1,
            Integer.MAX_VALUE,
            "Only what has changed since that round, without what came in from the branch.");
    private static final Param<String> PATH = Params.text("path", 4000, "Only this file, however large.");

    private final ChangeReader reader;
    private final Receipts receipts;
    private final GitCalls git;

    public GateOperations(Repositories repositories, Queries queries, Receipts receipts, GitCalls git) {
        reader = new ChangeReader(repositories, queries);
        this.receipts = receipts;
        this.git = git;
    }

    public static void declare(Declarations<GateOperations> all) {
        all.write(needing(ID).and(COMMIT, COMMENT), call -> review(call, true, List.of()))
                .orWith(Scope.APPROVALS)
                .method(
                        "cards.approve",
                        "Approves the change that awaits review. `operator.approvals` serves too, and is needed where `review` is `human`.")
                .taking(needing(ID).and(COMMIT, COMMENT, TOKEN))
                .tool(
                        "approve",
                        "Approve the change of a card that awaits review and that you did not work on. Read its diff first.");
        all.write(needing(ID).and(COMMENT, LineParams.LINES, COMMIT), GateOperations::requestChanges)
                .withinBoards()
                .orWith(Scope.APPROVALS)
                .method(
                        "cards.requestChanges",
                        "Returns the change to its worker, whose prompt gets the `comment`, and the `lines` with the code around them. One of the two is needed. `operator.approvals` serves too.")
                .taking(needing(ID).and(COMMENT, LineParams.LINES, COMMIT, TOKEN))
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
        all.read(needing(ID).and(SINCE_ROUND, PATH), GateOperations::diff)
                .withinBoards()
                .answering(Diff.class)
                .method(
                        "cards.diff",
                        "`{commit, base, diff, files, truncated}`: the card's latest commit. A file's text may take 100,000 characters, and all a million. With `path`, that file may take 8 million.")
                .tool("diff", "Read the diff of a card's submitted change.");
        all.read(
                        needing(CARD_OR_COMMIT),
                        (group, call) -> call.ask(new ReadLanding(call.require(CARD_OR_COMMIT)))
                                .thenCompose(
                                        landing -> group.git.run(() -> Map.of("receipt", group.receipts.of(landing)))))
                .withinBoards()
                .answering(Answer.with("receipt", DsseEnvelope.class))
                .method("receipts.get", "`{receipt}`: the signed DSSE envelope of a landed change.");
        all.read(Signature.NONE, (group, call) -> group.git.run(() -> Map.of("publicKey", group.receipts.publicKey())))
                .withinBoards()
                .answering(Answer.with("publicKey", String.class))
                .method("receipts.publicKey", "`{publicKey}`, in PEM.");
        all.read(
                        needing(REPOSITORY),
                        (group, call) -> group.git.run(() -> group.receipts.audit(call.require(REPOSITORY))))
                .answering(Receipts.Audit.class)
                .method(
                        "repositories.audit",
                        "`{branch, since, tip, commits, withoutReceipt, unreceipted, rewritten}`. It names up to 1000 of the branch's commits that have no receipt.");
    }

    private CompletableFuture<?> requestChanges(Invocation call) {
        List<LineComment> lines = call.get(LineParams.LINES, List.of());
        if (lines.isEmpty()) {
            call.require(COMMENT);
            return review(call, false, lines);
        }
        return call.ask(new ReadCard(call.require(ID)))
                .thenCompose(card -> git.run(() -> {
                    // Comments on a commit that was replaced are refused for that, by the command.
                    if (card.change() == null
                            || requireNonNullElse(card.change().commit(), "").startsWith(call.get(COMMIT, ""))) {
                        reader.requireLines(card, lines);
                    }
                    return true;
                }))
                .thenCompose(valid -> review(call, false, lines));
    }

    private static CompletableFuture<?> review(Invocation call, boolean approves, List<LineComment> lines) {
        CardChange.Standing standing = call.byAgent()
                ? CardChange.Standing.AGENT
                : Scope.APPROVALS.within(call.caller().scopes())
                        ? CardChange.Standing.APPROVER
                        : CardChange.Standing.OPERATOR;
        return call.send(
                "card",
                new ReviewChange(
                        call.require(ID),
                        standing,
                        approves,
                        call.get(COMMIT),
                        call.get(COMMENT),
                        lines,
                        call.get(TOKEN)));
    }

    private CompletableFuture<?> diff(Invocation call) {
        Long since = call.get(SINCE_ROUND);
        String path = call.get(PATH);
        return call.ask(new ReadCard(call.require(ID)))
                .thenCompose(card -> git.run(() -> reader.diff(
                        card,
                        since == null ? null : since.intValue(),
                        path,
                        path == null ? LONGEST_DIFF : LONGEST_FILE)));
    }
}

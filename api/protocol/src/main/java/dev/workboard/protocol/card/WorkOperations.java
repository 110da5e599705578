package dev.workboard.protocol.card;

import static dev.workboard.command.card.ClaimScope.Rule.*;
import static dev.workboard.protocol.catalog.CommonParams.*;
import static dev.workboard.protocol.param.Params.text;
import static dev.workboard.protocol.param.Signature.needing;

import dev.workboard.command.card.AnswerQuestion;
import dev.workboard.command.card.ArtifactReport;
import dev.workboard.command.card.AskQuestion;
import dev.workboard.command.card.BlockCard;
import dev.workboard.command.card.ClaimCard;
import dev.workboard.command.card.CompleteCard;
import dev.workboard.command.card.MarkSteeringRead;
import dev.workboard.command.card.PromoteCard;
import dev.workboard.command.card.ProofReport;
import dev.workboard.command.card.ReassignCard;
import dev.workboard.command.card.ReclaimCard;
import dev.workboard.command.card.ReleaseClaim;
import dev.workboard.command.card.RenewClaim;
import dev.workboard.command.card.ReportViolation;
import dev.workboard.command.card.SendHeartbeat;
import dev.workboard.command.card.SteerWorker;
import dev.workboard.command.card.UnblockCard;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Question;
import dev.workboard.domain.card.WorkerLog;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The operations that claim cards, end work on them, and recover them. */
public final class WorkOperations {

    private static final Param<String> NOTE = text("note", 400, "Progress so far; kept as a comment.");
    private static final Param<String> MESSAGE = Params.text("message", 2000, "");
    private static final Param<String> SUMMARY =
            text("summary", 2000, "The result. Workers on child cards get it as context.");
    private static final Param<String> COMMIT_MESSAGE =
            text("commitMessage", 4000, "For the commit, if you work in a repository.");
    private static final Param<ProofReport> PROOF = Params.object(
                    "proof", RecordParams.PROOF, "A check that shows the work is done.")
            .map(RecordParams::proof);
    private static final Param<String> PROOF_ID =
            text("proofId", ID_LIMIT, "An earlier proof of this card, which proof.status settles.");
    private static final Param<List<ArtifactReport>> ARTIFACTS = Params.objects(
                    "artifacts", RecordParams.ARTIFACT, "What the work produced; each needs a url or a path.")
            .map(items -> items.stream().map(RecordParams::artifact).toList());
    private static final Param<List<CardId>> CREATED_CARD_IDS =
            cardIds("createdCardIds", "Children of this card that the work created.");
    private static final Param<String> BLOCK_REASON =
            text("reason", 2000, "What is in the way, and what would clear it.");
    private static final Param<String> REASON = text("reason", 1000, "Kept as a comment.");
    private static final Param<String> DETAIL = text("detail", WorkerLog.MESSAGE_LIMIT, "");
    private static final Param<String> QUESTION =
            text("question", Question.TEXT_LIMIT, "With all that the person needs to decide.");
    private static final Param<List<String>> OPTIONS =
            Params.texts("options", 10, 200, "Answers to choose from. The person may give another.");
    private static final Param<String> ANSWER = text("answer", Question.TEXT_LIMIT, "");
    private static final Param<Long> ASKED_AT =
            Params.time("askedAt", "Refuse unless the open question is still the one of this time.");
    private static final Param<Boolean> FORCE =
            Params.flag("force", "Start despite open parents or a future date.").lenient();
    private static final Param<Boolean> RESET_FAILURES =
            Params.flag("resetFailures", "Default: true.").lenient();

    private WorkOperations() {}

    public static void declare(Declarations<?> all) {
        claiming(all);
        ending(all);
        asking(all);
        recovering(all);
    }

    private static void claiming(Declarations<?> all) {
        all.write(
                        needing(ID, OWNER_ID).and(TTL_SECONDS, TOKEN),
                        call -> call.answer(new ClaimCard(
                                call.require(ID), call.requireOwner(), call.get(TTL_SECONDS), call.get(TOKEN))))
                .answering(ClaimCard.Claimed.class)
                .method("cards.claim", "`{card, token}`. The token is shown only here.")
                .taking(needing(ID).and(TTL_SECONDS))
                .tool(
                        "claim",
                        "Claim a card before you work on it, so that nobody else does. Keep the token that you get. Send heartbeats while you work, and end with complete, block or release.");
        all.write(
                        needing(ID).and(TOKEN, OWNER_ID, NOTE),
                        call -> call.answer(new SendHeartbeat(
                                new RenewClaim(call.require(ID), call.owner(), call.get(TOKEN), call.get(NOTE)))))
                .answering(SendHeartbeat.Heard.class)
                .method(
                        "cards.heartbeat",
                        "`{card, newComments?}`, with what people have written since the last heartbeat. Renews the claim for its original length. A token that is given must match, and else an owner that is given.")
                .taking(needing(ID).and(TOKEN, NOTE))
                .tool(
                        "heartbeat",
                        "Renew your claim. Call it every few minutes during long work, or the card is taken from you. Heed any newComments in its answer. If it is refused, stop: the card is no longer yours.");
        all.write(
                        needing(ID).and(OWNER_ID, STATUS),
                        call -> call.send("card", new ReleaseClaim(call.target(), call.get(STATUS))))
                .scoped(HOLDER)
                .method(
                        "cards.release",
                        "Drops the claim, with identity as for heartbeat. The status stays unless one is given.")
                .taking(needing(ID).and(STATUS))
                .scoped(HOLDER_WHILE_LIVE)
                .tool(
                        "release",
                        "Give up your claim without finishing or failing the card. Give status ready to hand it to another agent, or review to have it checked.");
    }

    private static CompletableFuture<?> complete(Invocation call) {
        CompleteCard command = new CompleteCard(
                call.target(),
                call.get(SUMMARY),
                call.get(PROOF),
                call.args().requireIfPresent(PROOF_ID),
                call.get(ARTIFACTS, List.of()),
                call.get(CREATED_CARD_IDS),
                call.get(COMMIT_MESSAGE));
        // A refusal takes back all that its command wrote, so that the messages were shown is recorded apart.
        return call.send("card", command)
                .exceptionallyCompose(failure -> isUnread(failure)
                        ? call.send(new MarkSteeringRead(call.require(ID))).thenApply(messages -> {
                            throw new Refusal(
                                    Refusal.Reason.UNREAD_MESSAGE,
                                    "The card is not completed, because a person has written to you. Heed this, then complete it again:\n\n"
                                            + String.join("\n\n", messages));
                        })
                        : CompletableFuture.failedFuture(failure));
    }

    private static boolean isUnread(Throwable failure) {
        return failure instanceof Refusal refusal
                ? refusal.reason() == Refusal.Reason.UNREAD_MESSAGE
                : failure.getCause() != null && isUnread(failure.getCause());
    }

    private static void ending(Declarations<?> all) {
        all.write(
                        needing(ID, MESSAGE),
                        call -> call.send("card", new SteerWorker(call.require(ID), call.require(MESSAGE))))
                .method(
                        "cards.steer",
                        "Gives the card's worker a message. A coding agent is interrupted, and goes on with it in its session. Any other worker has it at its next heartbeat, or when it tries to complete.");
        all.write(
                        needing(ID).and(SUMMARY, PROOF, PROOF_ID, ARTIFACTS, CREATED_CARD_IDS, COMMIT_MESSAGE),
                        WorkOperations::complete)
                .method(
                        "cards.complete",
                        "Moves the card to done, ends its work and notifies `completed`. On a gated board it submits the work, and the card goes to review.")
                .scoped(CLAIM_REQUIRED)
                .tool(
                        "complete",
                        "Finish a card that you have claimed. Give a summary of the result, and proof: either a new one, or the proofId of an earlier one with its final status.");
        all.write(
                        needing(ID).and(BLOCK_REASON),
                        call -> call.send("card", new BlockCard(call.target(), call.get(BLOCK_REASON))))
                .method("cards.block", "Fails the card and notifies `failed`.")
                .scoped(CLAIM_REQUIRED)
                .tool(
                        "block",
                        "Stop work on a card that you have claimed and cannot finish. It ends your claim and counts as a failure. Say what a person must do to unblock it.");
        all.write(
                        needing(ID).and(DETAIL, SESSION_KEY, RUN_ID),
                        call -> call.send(
                                "card",
                                new ReportViolation(
                                        call.target(), call.get(DETAIL), call.get(SESSION_KEY), call.get(RUN_ID))))
                .method(
                        "cards.protocolViolation",
                        "Fails a card whose worker stopped without completing or blocking it.")
                .scoped(CLAIM_REQUIRED)
                .destructive()
                .tool(
                        "protocol_violation",
                        "For supervisors: fail a claimed card whose worker stopped without calling complete or block. For your own work, use block.");
    }

    private static void asking(Declarations<?> all) {
        all.write(
                        needing(ID, QUESTION).and(OPTIONS),
                        call -> call.send(
                                "card",
                                new AskQuestion(call.target(), call.require(QUESTION), call.get(OPTIONS, List.of()))))
                .method(
                        "cards.ask",
                        "Blocks the card with a `question`, ends its work without a failure, and notifies `question`.")
                .scoped(CLAIM_REQUIRED)
                .tool(
                        "ask",
                        "Ask a person something that you cannot go on without. It ends your claim, with no failure. Then stop: the card is worked on again once it has the answer.");
        all.write(
                        needing(ID, ANSWER).and(ASKED_AT),
                        call -> call.send(
                                "card", new AnswerQuestion(call.target(), call.require(ANSWER), call.get(ASKED_AT))))
                .method("cards.answer", "Answers the card's question, and makes it ready.");
    }

    private static void recovering(Declarations<?> all) {
        all.write(needing(ID), call -> call.send("card", new UnblockCard(call.target())))
                .method("cards.unblock", "Moves the card to todo; refused for a done card.")
                .scoped(HOLDER_WHILE_LIVE)
                .tool(
                        "unblock",
                        "Send a blocked card back to todo, once what blocked it is cleared. Its failures still count.");
        all.write(
                        needing(ID).and(FORCE, REASON),
                        call -> call.send(
                                "card", new PromoteCard(call.target(), call.get(FORCE, false), call.get(REASON))))
                .method("cards.promote", "Moves the card to ready.")
                .scoped(ANYONE)
                .tool("promote", "Make a card ready, so that it can be dispatched or taken next. It needs no token.");
        all.write(
                        needing(ID).and(CardParams.AGENT_ID, STATUS, RESET_FAILURES, REASON),
                        call -> call.send(
                                "card",
                                new ReassignCard(
                                        call.target(),
                                        call.get(CardParams.AGENT_ID),
                                        call.get(STATUS),
                                        call.get(RESET_FAILURES, true),
                                        call.get(REASON))))
                .method("cards.reassign", "Changes the assignee and resets the failure count. A claim stays.")
                .scoped(ANYONE)
                .destructive()
                .tool(
                        "reassign",
                        "Hand a card to another agent and reset its failures, for one that keeps failing or has used up its retries. A claim stays; reclaim ends it. It needs no token.");
        all.write(
                        needing(ID).and(STATUS, REASON),
                        call -> call.send("card", new ReclaimCard(call.target(), call.get(STATUS), call.get(REASON))))
                .method("cards.reclaim", "Ends the claim and the run without a failure. A running card becomes ready.")
                .scoped(ANYONE)
                .destructive()
                .tool(
                        "reclaim",
                        "Take a card away from a worker that is gone or stuck, and make it ready again. It ends that worker's claim and run. It needs no token.");
    }
}

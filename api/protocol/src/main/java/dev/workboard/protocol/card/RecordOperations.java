package dev.workboard.protocol.card;

import static dev.workboard.command.card.ClaimScope.Rule.HOLDER_WHILE_LIVE;
import static dev.workboard.protocol.card.RecordParams.*;
import static dev.workboard.protocol.catalog.CommonParams.ID;
import static dev.workboard.protocol.catalog.CommonParams.RUN_ID;
import static dev.workboard.protocol.catalog.CommonParams.SESSION_KEY;
import static dev.workboard.protocol.param.Params.text;
import static dev.workboard.protocol.param.Signature.needing;

import dev.workboard.command.card.AddAttachment;
import dev.workboard.command.card.AddComment;
import dev.workboard.command.card.AddEvidence;
import dev.workboard.command.card.AddLink;
import dev.workboard.command.card.AddWorkerLog;
import dev.workboard.command.card.ArtifactReport;
import dev.workboard.command.card.DeleteAttachment;
import dev.workboard.command.card.ProofReport;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Link;
import dev.workboard.domain.card.WorkerLog;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.query.card.AttachmentView;
import dev.workboard.query.card.ReadAttachment;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The operations on a card's comments, links, evidence, attachments and worker logs. */
public final class RecordOperations {
    private static final Param<String> ARTIFACT_PATH = text("artifactPath", 2000, "A file that the check produced.");
    private static final Param<String> FILE_NAME = text("fileName", 240, "");
    private static final Param<String> FILE_NOTE = text("note", 400, "");
    private static final Param<byte[]> CONTENT = Params.verbatim(
                    "contentBase64", "Up to 256 KiB, in padded standard base64.")
            .map(RecordOperations::decode);
    private static final Param<String> ATTACHMENT_ID = text("attachmentId", CommonParams.ID_LIMIT, "");
    private static final Param<String> OWN_ID = text("id", CommonParams.ID_LIMIT, "The attachment's id.");

    public record Proven(Card card, String proofId) {}

    public record Attached(Card card, List<AttachmentView> attachments) {}

    private RecordOperations() {}

    public static void declare(Declarations<?> all) {
        all.write(needing(ID, BODY), call -> call.send("card", new AddComment(call.target(), call.require(BODY))))
                .method("cards.comment", "Adds a comment.")
                .scoped(HOLDER_WHILE_LIVE)
                .tool(
                        "comment",
                        "Leave a note on a card for people and later workers: a decision, a finding, or a hand-over.");
        all.write(
                        needing(ID).and(LINK.all()),
                        call -> call.send(
                                "card",
                                new AddLink(
                                        call.target(),
                                        call.get(LINK_TYPE, Link.Type.RELATES_TO),
                                        call.get(TARGET_CARD_ID),
                                        call.get(RecordParams.URL),
                                        call.get(LINK_TITLE))))
                .method("cards.link", "Adds a one-sided link to a card or a URL.");
        all.write(
                        needing(ID).and(PROOF.all()),
                        call -> call.send("card", new AddEvidence(call.target(), proof(call.args()), null)))
                .method("cards.proof", "Adds a proof.");
        all.write(needing(ID).and(PROOF.all()).and(ARTIFACT_PATH), RecordOperations::proofWithArtifact)
                .scoped(HOLDER_WHILE_LIVE)
                .answering(Proven.class)
                .tool(
                        "proof",
                        "Record a check on a card, such as a test run, with the outcome that you saw. You get a proofId to pass to complete. A url or artifactPath also adds an artifact.");
        all.write(
                        needing(ID).and(ARTIFACT.all()),
                        call -> call.send("card", new AddEvidence(call.target(), null, artifact(call.args()))))
                .method("cards.artifact", "Adds an artifact, which needs a url or a path.");
        all.write(
                        needing(ID, MESSAGE).and(LEVEL, SESSION_KEY, RUN_ID),
                        call -> call.send(
                                "card",
                                new AddWorkerLog(
                                        call.target(),
                                        call.get(LEVEL, WorkerLog.Level.INFO),
                                        call.require(MESSAGE),
                                        call.get(SESSION_KEY),
                                        call.get(RUN_ID))))
                .method("cards.workerLog", "Adds a worker log line.")
                .scoped(HOLDER_WHILE_LIVE)
                .tool(
                        "worker_log",
                        "Log a step, warning or error of your run on the card, for whoever debugs it. For notes that later workers should read, use comment.");
        attachments(all);
    }

    private static void attachments(Declarations<?> all) {
        all.write(
                        needing(ID, FILE_NAME, CONTENT).and(MIME_TYPE, FILE_NOTE),
                        call -> call.send(
                                "card",
                                new AddAttachment(
                                        call.target(),
                                        call.require(FILE_NAME),
                                        call.require(CONTENT),
                                        call.get(MIME_TYPE),
                                        call.get(FILE_NOTE))))
                .method("cards.attachments.add", "Stores a file on the card.")
                .scoped(HOLDER_WHILE_LIVE)
                .tool(
                        "attachment_add",
                        "Store a small file on a card, such as a log, a patch or a screenshot. For a larger one, record its path or url with proof.");
        all.read(
                        needing(ID),
                        call -> ReadOperations.card(call)
                                .thenApply(card -> new Attached(
                                        card,
                                        card.records().attachments().stream()
                                                .map(AttachmentView::of)
                                                .toList())))
                .answering(Attached.class)
                .method("cards.attachments.list", "`{card, attachments}`, with all its attachments.");
        all.read(needing(OWN_ID), call -> call.ask(new ReadAttachment(call.require(OWN_ID))))
                .answering(ReadAttachment.Content.class)
                .method("cards.attachments.get", "`{version, attachment, contentBase64}`.")
                .tool(
                        "attachment_read",
                        "Read the content of an attachment, as base64. Reading its card gives you the attachment's id.");
        all.write(
                        needing(ID, ATTACHMENT_ID),
                        call -> call.send("card", new DeleteAttachment(call.target(), call.require(ATTACHMENT_ID))))
                .method("cards.attachments.delete", "Takes an attachment off the card.")
                .scoped(HOLDER_WHILE_LIVE)
                .destructive()
                .tool("attachment_delete", "Take an attachment that is wrong or outdated off a card.");
    }

    private static CompletableFuture<?> proofWithArtifact(Invocation call) {
        ProofReport proof = proof(call.args());
        String path = call.get(ARTIFACT_PATH);
        ArtifactReport artifact =
                proof.url() == null && path == null ? null : new ArtifactReport(proof.label(), proof.url(), path, null);
        return call.answer(
                new AddEvidence(call.target(), proof, artifact),
                card -> new Proven(
                        card, Values.latest(card.records().proof(), 1).get(0).id()));
    }

    /** Decodes base64, and refuses any but its canonical spelling, so that a client reads back exactly what it sent. */
    private static byte[] decode(String base64) {
        Refusal malformed = Refusal.invalid(
                "contentBase64",
                "contentBase64 must be base64 in the standard alphabet, padded, and without white space.");
        try {
            byte[] content = Base64.getDecoder().decode(base64);
            if (!Base64.getEncoder().encodeToString(content).equals(base64)) {
                throw malformed;
            }
            return content;
        } catch (IllegalArgumentException e) {
            throw malformed;
        }
    }
}

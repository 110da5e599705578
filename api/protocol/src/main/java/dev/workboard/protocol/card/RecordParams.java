package dev.workboard.protocol.card;

import static dev.workboard.protocol.param.Params.text;

import dev.workboard.command.card.ArtifactReport;
import dev.workboard.command.card.ProofReport;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Link;
import dev.workboard.domain.card.Proof;
import dev.workboard.domain.card.WorkerLog;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import java.net.URL;

/** The fields of the things that are listed on a card. */
final class RecordParams {
    static final Param<String> BODY = text("body", 2000, "");
    static final Param<String> URL = text("url", 2000, "");
    static final Param<String> LABEL = text("label", 160, "");
    static final Param<String> MIME_TYPE = text("mimeType", 160, "");

    static final Param<Link.Type> LINK_TYPE =
            Params.choiceOrDefault("type", Link.Type.class, "Default: relates_to. Not parent or child.");
    static final Param<CardId> TARGET_CARD_ID = CommonParams.cardId("targetCardId", "");
    static final Param<String> LINK_TITLE = text("title", 180, "");
    static final Signature LINK = Signature.taking(LINK_TYPE, TARGET_CARD_ID, URL, LINK_TITLE);

    private static final Param<Proof.Outcome> OUTCOME =
            Params.choiceOrDefault("status", Proof.Outcome.class, "The check's outcome. Default: unknown.");
    private static final Param<String> COMMAND = text("command", 1000, "The command that was run.");
    private static final Param<String> PROOF_NOTE = text("note", 2000, "");
    static final Signature PROOF = Signature.taking(OUTCOME, LABEL, COMMAND, URL, PROOF_NOTE);

    private static final Param<String> PATH = text("path", 2000, "");
    static final Signature ARTIFACT = Signature.taking(LABEL, URL, PATH, MIME_TYPE);

    static final Param<String> MESSAGE = text("message", WorkerLog.MESSAGE_LIMIT, "");
    static final Param<WorkerLog.Level> LEVEL =
            Params.choiceOrDefault("level", WorkerLog.Level.class, "Default: info.");

    private RecordParams() {}

    static ProofReport proof(Args given) {
        return new ProofReport(
                given.get(OUTCOME, Proof.Outcome.UNKNOWN),
                given.get(LABEL),
                given.get(COMMAND),
                given.get(URL),
                given.get(PROOF_NOTE));
    }

    static ArtifactReport artifact(Args given) {
        return new ArtifactReport(given.get(LABEL), given.get(URL), given.get(PATH), given.get(MIME_TYPE));
    }
}

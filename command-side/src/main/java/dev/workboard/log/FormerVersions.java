package dev.workboard.log;

import dev.workboard.domain.Actor;
import dev.workboard.domain.BlobHash;
import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import dev.workboard.domain.Text;
import dev.workboard.domain.board.BoardEvent;
import dev.workboard.domain.card.FailureCause;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.Notification;
import dev.workboard.log.EventType.FormerVersion;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The shapes in which earlier releases stored events, each with the upcaster that leads to the next version. */
final class FormerVersions {
    /** Version 1 had no {@code cause}. */
    static final FormerVersion CARD_FAILED_1 = new FormerVersion(
            CardFailed1.class, (payload, row) -> payload.put("cause", Text.word(causeOf(payload, row.actor()))));

    /** Version 1 had no {@code archivedAt}, as a patch that archived was a {@code CardEdited}. */
    static final FormerVersion CARD_ARCHIVED_1 = new FormerVersion(NoProperties.class, (payload, row) -> {});

    /** Version 1 had no {@code byPatch}, as a patch that restored was a {@code CardEdited}. */
    static final FormerVersion CARD_RESTORED_1 =
            new FormerVersion(NoProperties.class, (payload, row) -> payload.put("byPatch", false));

    /** Version 1 had no {@code autoPromote} in its orchestration, and cleared only the icon and the colour. */
    static final FormerVersion BOARD_CONFIGURED_1 =
            new FormerVersion(BoardEvent.BoardConfigured.class, (payload, row) -> {});

    /** Version 1 had no {@code autoPromote} in its orchestration. */
    static final FormerVersion BOARD_IMPORTED_1 =
            new FormerVersion(BoardEvent.BoardImported.class, (payload, row) -> {});

    /** Version 1 had no {@code commitMessage} and no {@code engine}. */
    static final FormerVersion CHANGE_SUBMITTED_1 =
            new FormerVersion(GateEvent.ChangeSubmitted.class, (payload, row) -> {});

    /** Version 1 had no message, and its change was not screened. */
    static final FormerVersion CHANGE_COMMITTED_1 = new FormerVersion(ChangeCommitted1.class, (payload, row) -> {
        payload.putArray("flags");
        payload.putArray("leftOut");
    });

    /** Version 1 had no {@code proof}. */
    static final FormerVersion POLICY_SET_1 = new FormerVersion(BoardEvent.PolicySet.class, (payload, row) -> {});

    /** In version 1 a result named no tree, no place and no tests, and was never flaky. */
    static final FormerVersion CHECK_RAN_1 = new FormerVersion(GateEvent.CheckRan.class, (payload, row) -> {});

    /** Version 1 had no {@code contents}, and results as {@link #CHECK_RAN_1} has. */
    static final FormerVersion LANDING_PREPARED_1 =
            new FormerVersion(GateEvent.LandingPrepared.class, (payload, row) -> {});

    /** Version 1 had no {@code cause}. */
    static final FormerVersion CHANGE_HELD_1 = new FormerVersion(GateEvent.ChangeHeld.class, (payload, row) -> {});

    /** Version 1 had fewer causes and no {@code conflicts}, so every return used up a round. */
    static final FormerVersion CHANGE_RETURNED_1 =
            new FormerVersion(GateEvent.ChangeReturned.class, (payload, row) -> {});

    private record ChangeCommitted1(
            @Retained String commit,
            @Retained String base,
            @BlobHash @Nullable String bundle,
            boolean changesNothing,
            @FreeText List<String> protectedPaths) {}

    private record CardFailed1(
            @FreeText String reason, @Retained @Nullable String commentId, Notification.Identity notification) {}

    private record NoProperties() {}

    private FormerVersions() {}

    /**
     * Tells the cause from the sentences that the server wrote in version 1. Any other reason came from a worker's
     * runtime if the server was the actor, and otherwise from somebody who blocked the card.
     */
    private static FailureCause causeOf(ObjectNode payload, Actor actor) {
        String reason = payload.path("reason").asString("");
        if (reason.equals(Erasure.REDACTED)) {
            return FailureCause.UNKNOWN;
        }
        if (reason.equals("Stopped by an operator.")) {
            return FailureCause.STOPPED;
        }
        if (reason.equals("The server went down during the run.")) {
            return FailureCause.ABANDONED;
        }
        if (reason.startsWith("The run took longer than its limit of ")) {
            return FailureCause.TIMED_OUT;
        }
        if (reason.endsWith(" lapsed without a heartbeat.")) {
            return FailureCause.CLAIM_LAPSED;
        }
        return actor.type() == Actor.Type.SYSTEM || reason.startsWith("The run ended as ")
                ? FailureCause.RUN_FAILED
                : FailureCause.BLOCKED;
    }
}

package dev.workboard.protocol.card;

import static dev.workboard.protocol.card.FieldParam.clearable;
import static dev.workboard.protocol.card.FieldParam.kept;
import static dev.workboard.protocol.param.Params.object;
import static dev.workboard.protocol.param.Params.text;
import static dev.workboard.protocol.param.Params.time;

import dev.workboard.command.card.ClaimPatch;
import dev.workboard.command.card.MetadataPatch;
import dev.workboard.command.card.ValuePatch;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Stale;
import dev.workboard.domain.card.WorkerLog;
import dev.workboard.domain.card.WorkerProtocol;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A patch's {@code metadata}. Dependency links, {@code workspaceAccess} and {@code launch} cannot be written through it. */
final class MetadataParams {
    private static final Param<Long> CLAIMED_AT = time("claimedAt", "");
    private static final Param<Long> LAST_HEARTBEAT_AT = time("lastHeartbeatAt", "");
    private static final Param<Long> EXPIRES_AT = time("expiresAt", "");
    private static final Param<Args> CLAIM = object(
            "claim",
            Signature.taking(CommonParams.OWNER_ID, CommonParams.TOKEN, CLAIMED_AT, LAST_HEARTBEAT_AT, EXPIRES_AT),
            "");

    private static final Param<Long> DETECTED_AT = time("detectedAt", "");
    private static final Param<String> REASON = text("reason", 240, "");
    private static final Param<Long> LAST_SESSION_UPDATED_AT = time("lastSessionUpdatedAt", "");
    private static final Param<Args> STALE =
            object("stale", Signature.taking(DETECTED_AT, REASON, LAST_SESSION_UPDATED_AT), "");

    private static final Param<WorkerProtocol.State> STATE =
            Params.choiceOrDefault("state", WorkerProtocol.State.class, "");
    private static final Param<Long> UPDATED_AT = time("updatedAt", "");
    private static final Param<String> DETAIL = text("detail", WorkerLog.MESSAGE_LIMIT, "");
    private static final Param<Args> WORKER_PROTOCOL =
            object("workerProtocol", Signature.taking(STATE, UPDATED_AT, DETAIL), "");

    private static final List<FieldParam<?>> RESULTS = List.of(
            kept(Field.SUMMARY, text("summary", 2000, "")),
            kept(Field.CREATED_CARD_IDS, CommonParams.cardIds("createdCardIds", "")),
            kept(Field.DISPATCH_COUNT, time("dispatchCount", "")),
            kept(Field.LAST_DISPATCH_AT, time("lastDispatchAt", "")));
    private static final Param<Args> AUTOMATION =
            object("automation", Signature.NONE.and(CardParams.automation()).and(FieldParam.params(RESULTS)), "");

    private static final List<FieldParam<?>> MARKS = List.of(
            clearable(Field.TEMPLATE_ID, CardParams.TEMPLATE_ID),
            clearable(Field.ARCHIVED_AT, time("archivedAt", "")),
            clearable(Field.FAILURE_COUNT, Params.whole("failureCount", 0, "").map(count -> count == 0 ? null : count)),
            clearable(Field.LIFECYCLE_SOURCE_AT, time("lifecycleStatusSourceUpdatedAt", "")));

    static final Param<Args> METADATA = object(
            "metadata",
            Signature.taking(AUTOMATION, CLAIM, STALE, WORKER_PROTOCOL)
                    .and(FieldParam.params(MARKS))
                    .and(MetadataListParams.ALL),
            "Key by key: claim and automation merge, and a list replaces what the card shows.");

    private MetadataParams() {}

    static Fields fields(@Nullable Args metadata) {
        if (metadata == null) {
            return Fields.NONE;
        }
        Fields marks = FieldParam.read(MARKS, metadata, Fields.NONE);
        Args automation = metadata.get(AUTOMATION);
        return automation == null
                ? marks
                : FieldParam.read(RESULTS, automation, FieldParam.read(CardParams.AUTOMATION, automation, marks));
    }

    static @Nullable Args workspace(@Nullable Args metadata) {
        Args automation = metadata == null ? null : metadata.get(AUTOMATION);
        return automation == null ? null : automation.get(CardParams.WORKSPACE);
    }

    static MetadataPatch patch(@Nullable Args metadata, long now) {
        return metadata == null
                ? MetadataPatch.NONE
                : new MetadataPatch(
                        change(
                                metadata,
                                CLAIM,
                                claim -> new ClaimPatch(
                                        claim.get(CommonParams.OWNER_ID),
                                        claim.get(CommonParams.TOKEN),
                                        claim.get(CLAIMED_AT),
                                        claim.get(LAST_HEARTBEAT_AT),
                                        claim.get(EXPIRES_AT))),
                        change(
                                metadata,
                                STALE,
                                stale -> new Stale(
                                        stale.get(DETECTED_AT, now),
                                        stale.get(REASON, "The session has gone quiet."),
                                        stale.get(LAST_SESSION_UPDATED_AT))),
                        change(
                                metadata,
                                WORKER_PROTOCOL,
                                protocol -> new WorkerProtocol(
                                        protocol.get(STATE, WorkerProtocol.State.IDLE),
                                        protocol.get(UPDATED_AT, now),
                                        protocol.get(DETAIL))),
                        MetadataListParams.lists(metadata, now),
                        MetadataListParams.attachmentIds(metadata));
    }

    private static <T> @Nullable ValuePatch<T> change(Args metadata, Param<Args> param, Function<Args, T> read) {
        Args given = metadata.get(param);
        return metadata.has(param) ? new ValuePatch<>(given == null ? null : read.apply(given)) : null;
    }
}

package dev.workboard.protocol.card;

import static dev.workboard.protocol.card.RecordParams.*;
import static dev.workboard.protocol.param.Params.LONG_TEXT;
import static dev.workboard.protocol.param.Params.objects;
import static dev.workboard.protocol.param.Params.text;
import static dev.workboard.protocol.param.Params.time;

import dev.workboard.domain.Text;
import dev.workboard.domain.card.Comment;
import dev.workboard.domain.card.Finding;
import dev.workboard.domain.card.Link;
import dev.workboard.domain.card.Notification;
import dev.workboard.domain.card.RecordEvent.RecordsReplaced;
import dev.workboard.domain.card.WorkerLog;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import dev.workboard.query.card.FindingView;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The lists in a patch's {@code metadata}. An item without an id or a time gets one. */
final class MetadataListParams {
    private static final Param<String> ID = text("id", CommonParams.ID_LIMIT, "");
    private static final Param<Long> CREATED_AT = time("createdAt", "");
    private static final Param<String> SESSION_KEY = text("sessionKey", LONG_TEXT, "");
    private static final Param<String> RUN_ID = text("runId", LONG_TEXT, "");
    private static final Param<Finding.Kind> FINDING_KIND = Params.choiceOrDefault("kind", Finding.Kind.class, "");
    private static final Param<Long> FIRST_SEEN_AT = time("firstSeenAt", "");
    private static final Param<Long> LAST_SEEN_AT = time("lastSeenAt", "");
    private static final Param<Long> COUNT = Params.whole("count", 1, "");
    private static final Param<Finding.Severity> SEVERITY =
            Params.choiceOrDefault("severity", Finding.Severity.class, "");
    private static final Param<String> TITLE = text("title", 180, "");
    private static final Param<String> DETAIL = text("detail", 800, "");
    private static final Param<String> ACTION_KIND = text("kind", 40, "");
    private static final Param<List<Finding.Action>> ACTIONS = objects(
                    "actions", Signature.needing(ACTION_KIND, LABEL), "")
            .map(all -> all.stream()
                    .map(action -> new Finding.Action(action.require(ACTION_KIND), action.require(LABEL)))
                    .toList());
    private static final Param<Notification.Kind> NEWS_KIND =
            Params.choiceOrDefault("kind", Notification.Kind.class, "");
    private static final Param<Long> SEQUENCE = Params.whole("sequence", 0, "");
    private static final Signature ITEM = Signature.taking(ID, CREATED_AT);

    private static final Param<List<Args>> COMMENTS = objects("comments", ITEM.and(BODY), "");
    private static final Param<List<Args>> LINKS = objects("links", ITEM.and(LINK.all()), "");
    private static final Param<List<Args>> PROOFS = objects("proof", ITEM.and(PROOF.all()), "");
    private static final Param<List<Args>> ARTIFACTS = objects("artifacts", ITEM.and(ARTIFACT.all()), "");
    private static final Param<List<Args>> ATTACHMENTS =
            objects("attachments", Signature.needing(ID), "Those to keep.");
    private static final Param<List<Args>> WORKER_LOGS =
            objects("workerLogs", ITEM.and(LEVEL, MESSAGE, SESSION_KEY, RUN_ID), "");
    private static final Param<List<Args>> DIAGNOSTICS = objects(
            "diagnostics",
            Signature.taking(FINDING_KIND, FIRST_SEEN_AT, LAST_SEEN_AT, COUNT, SEVERITY, TITLE, DETAIL, ACTIONS),
            "");
    private static final Param<List<Args>> NOTIFICATIONS =
            objects("notifications", ITEM.and(NEWS_KIND, SEQUENCE, MESSAGE, SESSION_KEY, RUN_ID), "");

    static final List<Param<?>> ALL = List.of(
            RunParams.ATTEMPTS,
            COMMENTS,
            LINKS,
            PROOFS,
            ARTIFACTS,
            ATTACHMENTS,
            WORKER_LOGS,
            DIAGNOSTICS,
            NOTIFICATIONS);

    private MetadataListParams() {}

    static RecordsReplaced lists(Args metadata, long now) {
        return new RecordsReplaced(
                each(metadata, RunParams.ATTEMPTS, item -> RunParams.attempt(item, now)),
                each(metadata, COMMENTS, item -> new Comment(id(item), item.require(BODY), item.get(CREATED_AT, now))),
                each(metadata, LINKS, item -> link(item, now)),
                each(metadata, PROOFS, item -> proof(item).toProof(id(item), item.get(CREATED_AT, now))),
                each(metadata, ARTIFACTS, item -> artifact(item).toArtifact(id(item), item.get(CREATED_AT, now))),
                each(
                        metadata,
                        WORKER_LOGS,
                        item -> new WorkerLog(
                                id(item),
                                item.get(LEVEL, WorkerLog.Level.INFO),
                                item.require(MESSAGE),
                                item.get(CREATED_AT, now),
                                item.get(SESSION_KEY),
                                item.get(RUN_ID))),
                each(metadata, DIAGNOSTICS, item -> finding(item, now)),
                each(metadata, NOTIFICATIONS, item -> notification(item, now)));
    }

    static @Nullable List<String> attachmentIds(Args metadata) {
        return each(metadata, ATTACHMENTS, item -> item.require(ID));
    }

    private static <T> @Nullable List<T> each(Args metadata, Param<List<Args>> list, Function<Args, @Nullable T> read) {
        List<Args> items = metadata.get(list);
        return items == null
                ? null
                : items.stream().map(read).filter(Objects::nonNull).toList();
    }

    private static String id(Args item) {
        return item.get(ID, UUID.randomUUID().toString());
    }

    private static Link link(Args item, long now) {
        return new Link(
                id(item),
                item.get(LINK_TYPE, Link.Type.RELATES_TO),
                item.get(CREATED_AT, now),
                item.get(TARGET_CARD_ID),
                item.get(LINK_TITLE),
                item.get(RecordParams.URL));
    }

    /**
     * Reads a diagnostic. One with a kind or severity that this version does not know is skipped, not turned into
     * another.
     */
    private static @Nullable Finding finding(Args item, long now) {
        Finding.Kind kind = item.get(FINDING_KIND);
        if (kind == null || (item.has(SEVERITY) && item.get(SEVERITY) == null)) {
            return null;
        }
        Finding.Wording own = FindingView.wording(kind);
        Finding.Wording given = new Finding.Wording(
                item.get(SEVERITY, own.severity()),
                item.get(TITLE, own.title()),
                item.get(DETAIL, own.detail()),
                item.get(ACTIONS, own.actions()));
        return new Finding(
                kind,
                item.get(FIRST_SEEN_AT, now),
                item.get(LAST_SEEN_AT, now),
                item.get(COUNT, 1L),
                given.equals(own) ? null : given);
    }

    private static @Nullable Notification notification(Args item, long now) {
        Notification.Kind kind = item.get(NEWS_KIND);
        long createdAt = item.get(CREATED_AT, now);
        return kind == null
                ? null
                : new Notification(
                        id(item),
                        kind,
                        createdAt,
                        item.get(SEQUENCE, createdAt * Notification.SEQUENCES_PER_MILLISECOND),
                        Text.cut(item.require(MESSAGE), Notification.MESSAGE_LIMIT),
                        item.get(SESSION_KEY),
                        item.get(RUN_ID));
    }
}

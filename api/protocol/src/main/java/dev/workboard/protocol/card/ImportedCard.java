package dev.workboard.protocol.card;

import static dev.workboard.protocol.param.Params.LONG_TEXT;
import static dev.workboard.protocol.param.Params.text;
import static dev.workboard.protocol.param.Params.time;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.card.CardPatch;
import dev.workboard.command.card.ClaimPatch;
import dev.workboard.command.card.MetadataPatch;
import dev.workboard.command.card.ValuePatch;
import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.card.Attachment;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Claim;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Launch;
import dev.workboard.domain.card.PlanEvent.CardImported;
import dev.workboard.domain.card.Priority;
import dev.workboard.domain.card.RecentEvent;
import dev.workboard.domain.card.RecordEvent.RecordsReplaced;
import dev.workboard.domain.card.Records;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.workspace.WorkspaceAccess;
import dev.workboard.protocol.access.Caller;
import dev.workboard.protocol.access.Secret;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads a whole card in the protocol's shape: all that a patch can hold, under the same limits, and what only the server writes. */
public final class ImportedCard {
    private static final Param<String> ITEM_ID = text("id", CommonParams.ID_LIMIT, "");
    private static final Param<String> SESSION_KEY = text("sessionKey", LONG_TEXT, "");
    private static final Param<String> RUN_ID = text("runId", LONG_TEXT, "");

    private static final Param<RecentEvent.Kind> KIND = Params.choice("kind", RecentEvent.Kind.class, "");
    private static final Param<Long> AT = time("at", "");
    private static final Param<Status> FROM = Params.choice("fromStatus", Status.class, "");
    private static final Param<Status> TO = Params.choice("toStatus", Status.class, "");
    private static final Param<List<RecentEvent>> EVENTS = Params.objects(
                    "events", Signature.taking(ITEM_ID, KIND, AT, FROM, TO, SESSION_KEY, RUN_ID), "")
            .map(all -> all.stream()
                    .map(one -> new RecentEvent(
                            one.require(ITEM_ID),
                            one.require(KIND),
                            one.require(AT),
                            one.get(FROM),
                            one.get(TO),
                            one.get(SESSION_KEY),
                            one.get(RUN_ID)))
                    .toList());

    private static final Param<String> FILE_NAME = text("fileName", 240, "");
    private static final Param<Long> BYTE_SIZE = Params.whole("byteSize", 0, Integer.MAX_VALUE, "");
    private static final Param<String> NOTE = text("note", 400, "");
    private static final Param<List<Args>> ATTACHMENTS = Params.objects(
            "attachments",
            Signature.taking(ITEM_ID, CommonParams.CREATED_AT, FILE_NAME, BYTE_SIZE, RecordParams.MIME_TYPE, NOTE),
            "");

    private static final Signature CARD = Signature.needing(CommonParams.ID, CardParams.TITLE)
            .and(CardParams.all())
            .and(CommonParams.CREATED_AT, CommonParams.UPDATED_AT, EVENTS);
    private static final JsonMapper LENIENT = Json.MAPPER
            .rebuild()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private ImportedCard() {}

    /** Reads one card. {@code content} maps an attachment's id to the SHA-256 of its bytes, if the file has them. */
    public static Map.Entry<CardId, CardImported> read(
            JsonNode json, String source, long now, Function<String, Optional<String>> content) {
        Args card = new Args(json, CARD);
        CardId id = card.require(CommonParams.ID);
        card.require(CardParams.TITLE);
        CardPatch patch = CardParams.patch(card, Caller.local(), now);
        JsonNode automation = json.path("metadata").path("automation");
        Fields fields = Fields.NONE
                .apply(patch.fields())
                .without(Field.WORKSPACE_ACCESS)
                .withDefault(Field.PRIORITY, Priority.NORMAL)
                .withDefault(
                        Field.WORKSPACE,
                        patch.workspace() == null ? null : patch.workspace().applyTo(null))
                .withDefault(
                        Field.WORKSPACE_ACCESS,
                        bind(automation, "workspaceAccess", WorkspaceAccess.class, "unrestricted"));
        MetadataPatch metadata = patch.metadata();
        long createdAt = card.get(CommonParams.CREATED_AT, now);
        List<Attachment> attachments = new Args(json.path("metadata"), Signature.taking(ATTACHMENTS))
                .get(ATTACHMENTS, List.of()).stream()
                        .map(file -> new Attachment(
                                file.require(ITEM_ID),
                                id,
                                file.get(CommonParams.CREATED_AT, now),
                                file.require(FILE_NAME),
                                file.require(BYTE_SIZE).intValue(),
                                content.apply(file.require(ITEM_ID)).orElse(null),
                                file.get(RecordParams.MIME_TYPE),
                                file.get(NOTE)))
                        .toList();
        return Map.entry(
                id,
                new CardImported(
                        source,
                        0,
                        createdAt,
                        card.get(CommonParams.UPDATED_AT, createdAt),
                        requireNonNullElse(patch.status(), Status.TODO),
                        requireNonNullElse(patch.position(), -1L),
                        fields,
                        claim(value(metadata.claim()), now),
                        value(patch.execution()),
                        bind(automation, "launch", Launch.class, "phase", "requestedSessionKey", "provisionalRunId"),
                        value(metadata.workerProtocol()),
                        value(metadata.stale()),
                        records(id, metadata.lists(), attachments),
                        card.get(EVENTS, List.of())));
    }

    /** The counts of a whole's parts are made anew, so nothing of them is lost. */
    public static List<String> unreadFieldsOf(JsonNode card) {
        return card.propertyNames().stream()
                .filter(name -> !name.equals("parts") && !CARD.has(name))
                .toList();
    }

    /**
     * Reads an imported claim. An export hides the token, so such a claim gets a random one that nobody knows, and
     * still belongs to its owner.
     */
    private static @Nullable Claim claim(@Nullable ClaimPatch given, long now) {
        String token = given == null || given.token() == null || given.token().equals(Claim.PLACEHOLDER)
                ? UUID.randomUUID().toString()
                : given.token();
        return given == null ? null : given.toClaim(SecretHash.of(token, Secret.random(16)), now);
    }

    private static Records records(CardId id, RecordsReplaced lists, List<Attachment> attachments) {
        if (all(lists.links()).stream()
                .anyMatch(link -> link.dependency()
                        && (link.targetCardId() == null || link.targetCardId().equals(id)))) {
            throw Refusal.invalid("A parent or child link must name another card.");
        }
        return new Records(
                all(lists.attempts()),
                all(lists.comments()),
                all(lists.links()),
                all(lists.proof()),
                all(lists.artifacts()),
                attachments,
                all(lists.workerLogs()),
                all(lists.diagnostics()),
                all(lists.notifications()));
    }

    private static <T> List<T> all(@Nullable List<T> items) {
        return requireNonNullElse(items, List.of());
    }

    private static <T> @Nullable T value(@Nullable ValuePatch<T> change) {
        return change == null ? null : change.value();
    }

    private static <T> @Nullable T bind(JsonNode automation, String name, Class<T> type, String... needed) {
        JsonNode value = automation.path(name);
        if (!automation.hasNonNull(name)) {
            return null;
        }
        Refusal malformed = Refusal.invalid("metadata.automation." + name + " is not in the protocol's shape.");
        if (!Arrays.stream(needed).allMatch(value::hasNonNull)) {
            throw malformed;
        }
        try {
            return LENIENT.treeToValue(value, type);
        } catch (JacksonException e) {
            throw malformed;
        }
    }
}

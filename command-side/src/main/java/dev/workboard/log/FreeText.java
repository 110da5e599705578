package dev.workboard.log;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Json;
import dev.workboard.domain.card.Attachment;
import dev.workboard.domain.card.Claim;
import dev.workboard.domain.card.PlanEvent.CardImported;
import dev.workboard.domain.card.RecordEvent.AttachmentAdded;
import dev.workboard.domain.dashboard.DashboardEvent;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * An event's payload without what people and agents wrote into it. Ids, keys, names of agents, states and times stay,
 * because rules and other events depend on them.
 *
 * @param erased the texts that are gone
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record FreeText(byte[] payloadWithout, Set<String> erased, List<String> blobs) {
    private static final Set<String> FIELDS = Set.of(
            "title",
            "notes",
            "labels",
            "skills",
            "summary",
            "body",
            "reason",
            "detail",
            "message",
            "error",
            "note",
            "label",
            "command",
            "url",
            "sourceUrl",
            "path",
            "sourcePath",
            "branch",
            "sourceBranch",
            "fileName",
            "mimeType",
            "taskId",
            "name",
            "description",
            "target",
            "icon",
            "orchestratorProfile",
            "props",
            "engine",
            "model");

    public static FreeText of(DomainEvent event) {
        JsonNode payload = Json.MAPPER.valueToTree(event);
        Set<String> erased = new LinkedHashSet<>();
        erase(payload, erased);
        return new FreeText(Json.MAPPER.writeValueAsBytes(payload), erased, blobsOf(event));
    }

    /** The blobs that an event refers to. */
    public static List<String> blobsOf(DomainEvent event) {
        if (event instanceof DashboardEvent.WidgetPut put) {
            return Stream.ofNullable(put.widget().content().sha256()).toList();
        }
        List<Attachment> attachments = event instanceof AttachmentAdded added
                ? List.of(added.attachment())
                : event instanceof CardImported imported ? imported.records().attachments() : List.of();
        return attachments.stream()
                .map(Attachment::sha256)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    private static void erase(JsonNode value, Set<String> erased) {
        value.forEach(inner -> erase(inner, erased));
        if (value instanceof ObjectNode object) {
            if (object.has("byteSize")) {
                object.remove("sha256"); // or the same bytes, attached again, would fill this attachment too
            }
            if (object.has("color")
                    && !object.has("id")) { // a board's is any text, a session column's one of a few words
                erased.add(object.path("color").asString());
                object.put("color", Claim.PLACEHOLDER);
            }
            for (String name : FIELDS) {
                JsonNode text = object.path(name);
                if (text.isString()) {
                    erased.add(text.asString());
                    object.put(name, Claim.PLACEHOLDER);
                } else if (text.isArray() && !text.isEmpty()) {
                    text.forEach(item -> erased.add(item.asString()));
                    object.putArray(name).add(Claim.PLACEHOLDER);
                }
            }
        }
    }
}

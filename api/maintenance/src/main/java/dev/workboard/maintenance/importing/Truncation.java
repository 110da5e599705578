package dev.workboard.maintenance.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Text;
import dev.workboard.domain.card.Records;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Cuts a card's text to the limits of its fields, and keeps all that was cut whole in attachments. */
final class Truncation {
    private static final int TITLE = 180;
    private static final int NOTES = 4000;
    private static final int COMMENT = 2000;
    private static final int LABEL = 40;
    private static final int LABELS = 12;

    private final ObjectNode card;
    private final ImportFile incoming;
    private boolean attached;

    private Truncation(ObjectNode card, ImportFile incoming) {
        this.card = card;
        this.incoming = incoming;
    }

    /** Returns whether anything was too long. */
    static boolean fit(ObjectNode card, ImportFile incoming) {
        Truncation overflow = new Truncation(card, incoming);
        overflow.fit("title", TITLE, "title.txt", "");
        overflow.fit("notes", NOTES, "notes.md", pointerTo("notes.md"));
        overflow.fitLabels();
        overflow.fitComments();
        return overflow.attached;
    }

    private static String pointerTo(String fileName) {
        return "\n\n(The whole text is in the attachment " + fileName + ".)";
    }

    private void fit(String field, int limit, String fileName, String pointer) {
        String text = card.path(field).stringValue("").strip();
        if (text.length() > limit) {
            attach(fileName, text);
            card.put(field, Text.cut(text, limit - pointer.length()) + pointer);
        }
    }

    private void fitLabels() {
        JsonNode given = card.path("labels");
        List<String> labels = (given.isString()
                        ? Pattern.compile(",").splitAsStream(given.asString())
                        : given.valueStream().map(label -> label.stringValue("")))
                .map(String::strip)
                .filter(label -> !label.isEmpty())
                .distinct()
                .toList();
        if (labels.size() > LABELS || labels.stream().anyMatch(label -> label.length() > LABEL)) {
            attach("labels.txt", String.join("\n", labels));
            labels.stream().limit(LABELS).map(label -> Text.cut(label, LABEL)).forEach(card.putArray("labels")::add);
        }
    }

    /** A card carries only its latest comments, so a long discussion is attached whole too. */
    private void fitComments() {
        JsonNode comments = card.at("/metadata/comments");
        List<String> bodies = comments.valueStream()
                .map(comment -> comment.path("body").stringValue("").strip())
                .toList();
        if (bodies.size() > Records.COMMENTS || bodies.stream().anyMatch(body -> body.length() > COMMENT)) {
            attach("comments.md", String.join("\n\n---\n\n", bodies));
            String pointer = pointerTo("comments.md");
            for (int index = 0; index < bodies.size(); index++) {
                if (bodies.get(index).length() > COMMENT) {
                    ((ObjectNode) comments.get(index))
                            .put("body", Text.cut(bodies.get(index), COMMENT - pointer.length()) + pointer);
                }
            }
        }
    }

    private void attach(String fileName, String text) {
        byte[] content = text.getBytes(UTF_8);
        String id = UUID.nameUUIDFromBytes((card.path("id").asString("") + fileName).getBytes(UTF_8))
                .toString();
        incoming.content(id, content);
        card.withObjectProperty("metadata")
                .withArrayProperty("attachments")
                .addObject()
                .put("id", id)
                .put("fileName", fileName)
                .put("byteSize", content.length)
                .put("mimeType", "text/plain");
        attached = true;
    }
}

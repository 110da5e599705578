package dev.workboard.maintenance.importing;

import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.BoardId;
import dev.workboard.sql.Sql;
import dev.workboard.sql.Sqlite;
import dev.workboard.sql.StorageException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads OpenClaw's {@code workboard.sqlite}, in one transaction and without writing to it. Its columns are the
 * protocol's fields in snake case.
 */
final class OpenClawDatabase {
    private static final Map<String, String> LISTS = Map.of(
            "attempts",
            "workboard_card_attempts",
            "comments",
            "workboard_card_comments",
            "links",
            "workboard_card_links",
            "proof",
            "workboard_card_proof",
            "artifacts",
            "workboard_card_artifacts",
            "diagnostics",
            "workboard_card_diagnostics",
            "notifications",
            "workboard_card_notifications",
            "workerLogs",
            "workboard_worker_logs",
            "attachments",
            "workboard_card_attachments");
    private static final List<String> IN_METADATA = List.of(
            "automation",
            "claim",
            "templateId",
            "archivedAt",
            "stale",
            "lifecycleStatusSourceUpdatedAt",
            "failureCount");
    private static final Pattern SNAKE = Pattern.compile("_(.)");

    private final Sql sql;

    private OpenClawDatabase(Sql sql) {
        this.sql = sql;
    }

    static void read(Path file, ImportFile incoming) {
        try (Sql sql = Sqlite.foreign(file).connect()) {
            sql.update("BEGIN");
            if (sql.number("SELECT count(*) FROM sqlite_schema WHERE name = 'workboard_cards'") == 0) {
                throw new Refusal(
                        Refusal.Reason.INVALID_FILE,
                        "It is a SQLite file, but not OpenClaw's workboard.sqlite. A Workboard backup goes to restore.");
            }
            new OpenClawDatabase(sql).readAll(incoming);
        } catch (StorageException e) {
            throw new Refusal(
                    Refusal.Reason.INVALID_FILE, "It cannot be read as OpenClaw's database: " + e.getMessage());
        }
    }

    private void readAll(ImportFile incoming) {
        sql.each(
                "SELECT attachment_id, content FROM workboard_attachment_blobs",
                row -> Map.entry(row.getString(1), row.getBytes(2)),
                blob -> incoming.content(blob.getKey(), blob.getValue()));
        rows("workboard_boards ORDER BY id")
                .forEach(board -> incoming.board("Board " + board.path("id").asString(""), board));
        rows("workboard_notification_subscriptions ORDER BY created_at, rowid")
                .forEach(one ->
                        incoming.subscription("Subscription " + one.path("id").asString(""), one));

        Map<String, Map<String, List<ObjectNode>>> lists = new HashMap<>();
        LISTS.forEach((name, table) -> lists.put(name, byCard(table + " ORDER BY ordinal")));
        Map<String, List<ObjectNode>> labels = byCard("workboard_card_labels ORDER BY ordinal");
        Map<String, List<ObjectNode>> events = byCard("workboard_card_events ORDER BY ordinal");
        Map<String, List<ObjectNode>> protocols = byCard("workboard_worker_protocol");
        for (ObjectNode card : rows("workboard_cards ORDER BY created_at, rowid")) {
            String id = card.path("id").asString("");
            ObjectNode metadata = nest(card);
            lists.forEach((name, items) -> metadata.putArray(name).addAll(items.getOrDefault(id, List.of())));
            protocols.getOrDefault(id, List.of()).forEach(protocol -> metadata.set("workerProtocol", protocol));
            card.putArray("labels")
                    .addAll(labels.getOrDefault(id, List.of()).stream()
                            .map(label -> label.path("label"))
                            .toList());
            card.putArray("events").addAll(events.getOrDefault(id, List.of()));
            incoming.card("Card " + id, card);
        }
    }

    /** Moves a card's flat columns to where the protocol has them, and returns its metadata. */
    private static ObjectNode nest(ObjectNode card) {
        ObjectNode execution = card.objectNode();
        for (String name : List.copyOf(card.propertyNames())) {
            if (name.startsWith("execution")) {
                String rest = name.substring("execution".length());
                execution.set(Character.toLowerCase(rest.charAt(0)) + rest.substring(1), card.remove(name));
            }
        }
        card.set("execution", execution);
        ObjectNode metadata = card.putObject("metadata");
        IN_METADATA.stream().filter(card::has).forEach(name -> metadata.set(name, card.remove(name)));
        if (card.path("boardId").asString("").equals(BoardId.DEFAULT.value())) {
            card.remove("boardId"); // OpenClaw stores the default for a card that was given no board
        }
        return metadata;
    }

    private Map<String, List<ObjectNode>> byCard(String from) {
        return rows(from).stream()
                .collect(Collectors.groupingBy(row -> row.path("cardId").asString("")));
    }

    private List<ObjectNode> rows(String from) {
        return sql.list("SELECT * FROM " + from, row -> {
            ObjectNode object = Json.MAPPER.createObjectNode();
            for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
                String name = row.getMetaData().getColumnName(column);
                Object value = row.getObject(column);
                if (value != null) {
                    object.set(
                            SNAKE.matcher(name.replaceFirst("_json$", ""))
                                    .replaceAll(next -> next.group(1).toUpperCase(Locale.ROOT)),
                            name.endsWith("_json")
                                    ? parse(value.toString(), name, row.getString(1))
                                    : Json.MAPPER.valueToTree(value));
                }
            }
            return object;
        });
    }

    private static JsonNode parse(String json, String column, String rowId) {
        try {
            return Json.MAPPER.readTree(json);
        } catch (JacksonException e) {
            throw new Refusal(Refusal.Reason.INVALID_FILE, "Row " + rowId + ": " + column + " is not valid JSON.");
        }
    }
}

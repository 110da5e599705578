package dev.workboard.maintenance.importing;

import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import java.nio.file.Path;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.JsonNode;

/**
 * Reads a JSON file that holds the answer of {@code cards.export} or {@code cards.list}, from OpenClaw or from
 * Workboard, or just an array of cards.
 */
final class JsonExport {
    private JsonExport() {}

    static void read(Path file, ImportFile incoming) {
        JsonNode export;
        try {
            export = Json.MAPPER.readTree(file);
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            throw new Refusal(
                    Refusal.Reason.INVALID_FILE,
                    "It is not one valid JSON value"
                            + (at == null ? "" : ", at line " + at.getLineNr() + ", column " + at.getColumnNr())
                            + ". An export of events cannot be imported: use backup and restore to move a whole log.");
        }
        JsonNode cards = export.isArray() ? export : export.path("cards");
        if (!cards.isArray()) {
            throw new Refusal(
                    Refusal.Reason.INVALID_FILE, "It has no list named cards, so it is not an export of cards.");
        }
        for (int i = 0; i < cards.size(); i++) {
            incoming.card("Card " + (i + 1), cards.get(i));
        }
        // cards.list also sums up boards that were never stored. Those have nothing but counts, and are skipped.
        export.path("boards")
                .valueStream()
                .filter(board -> !Set.of("id", "total", "active", "archived", "byStatus", "updatedAt")
                        .containsAll(board.propertyNames()))
                .forEach(board -> incoming.board("Board " + board.path("id").asString(""), board));
    }
}

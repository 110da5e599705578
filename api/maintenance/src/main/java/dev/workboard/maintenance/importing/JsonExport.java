package dev.workboard.maintenance.importing;

import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.JsonNode;

/** Reads a JSON file, and knows by its first object whose it is: a tracker's; or the answer of {@code cards.export} or {@code cards.list}, or just an array of cards. */
final class JsonExport {
    private JsonExport() {}

    static void read(Path file, ImportFile incoming) throws IOException {
        long size = Files.size(file);
        try (JsonParser parser = Json.MAPPER.createParser(file)) {
            JsonItems items = new JsonItems(parser, offset -> incoming.meter().at("Reading", offset, size));
            JsonNode first = items.peek();
            if (TrelloBoard.recognises(first)) {
                TrelloBoard.read(first, incoming);
            } else if (first.has("total_count") && first.has("items")) {
                GitHubIssues.read(
                        Stream.generate(items::next)
                                .takeWhile(page -> !page.isMissingNode())
                                .flatMap(page -> page.path("items").valueStream())
                                .iterator(),
                        incoming);
            } else if (GitHubIssues.recognises(first)) {
                GitHubIssues.read(items, incoming);
            } else if (BeadsIssues.recognises(first)) {
                BeadsIssues.read(items, incoming);
            } else if (items.inArray() || (first.isMissingNode() && size > 0)) {
                readCards(items, incoming);
            } else {
                readExport(items.next(), items.hasNext(), incoming);
            }
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            throw new Refusal(
                    Refusal.Reason.INVALID_FILE,
                    "It is not valid JSON"
                            + (at == null
                                    ? "."
                                    : ", at line " + at.getLineNr() + ", column " + at.getColumnNr() + "."));
        }
    }

    private static void readCards(Iterator<JsonNode> cards, ImportFile incoming) {
        Set<String> leftOut = new TreeSet<>();
        for (int number = 1; cards.hasNext(); number++) {
            JsonNode card = cards.next();
            leftOut.addAll(incoming.unreadFieldsOf(card));
            incoming.card("Card " + number, card);
        }
        if (!leftOut.isEmpty()) {
            incoming.warn("These fields are left out: " + String.join(", ", leftOut) + ".");
        }
    }

    private static void readExport(JsonNode export, boolean moreFollows, ImportFile incoming) {
        if (moreFollows) {
            throw new Refusal(
                    Refusal.Reason.INVALID_FILE,
                    "It is not one valid JSON value, nor a tracker's issues. An export of events cannot be imported: use backup and restore to move a whole log.");
        }
        if (!export.path("cards").isArray()) {
            throw new Refusal(
                    Refusal.Reason.INVALID_FILE, "It has no list named cards, so it is not an export of cards.");
        }
        readCards(export.path("cards").iterator(), incoming);
        // cards.list also sums up boards that were never stored. Those have nothing but counts, and are skipped.
        export.path("boards")
                .valueStream()
                .filter(board -> !Set.of("id", "total", "active", "archived", "byStatus", "updatedAt")
                        .containsAll(board.propertyNames()))
                .forEach(board -> incoming.board("Board " + board.path("id").asString(""), board));
    }
}

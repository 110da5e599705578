package dev.workboard.maintenance.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.board.BoardEvent.BoardImported;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.PlanEvent.CardImported;
import dev.workboard.domain.card.Records;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.notification.SubscriptionEvent.SubscriptionImported;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.testkit.TestStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What the readers make of a file: its cards in the protocol's shape, by title, and the warnings. */
record ReadFile(Map<String, JsonNode> cards, String warnings) {
    static ReadFile of(Path file) throws IOException {
        return of(file, null, Map.of());
    }

    static ReadFile of(Path file, @Nullable String board, Map<String, String> meanings) throws IOException {
        RecordingShapes shapes = new RecordingShapes(new LinkedHashMap<>());
        ImportFile read = ImportFile.read(
                file, shapes, TestStore.START, new ImportFile.Options(board, meanings, ProgressMeter.NONE));
        return new ReadFile(shapes.cards(), String.join("\n", read.warnings()));
    }

    JsonNode card(String title) {
        assertThat(cards).containsKey(title);
        return cards.get(title);
    }

    /** Stands in for the protocol, which would check each card and turn it into an event. */
    private record RecordingShapes(Map<String, JsonNode> cards) implements ProtocolShapes {
        @Override
        public Map.Entry<CardId, CardImported> card(
                JsonNode json, String source, long now, Function<String, Optional<String>> content) {
            cards.put(json.get("title").asString(), json);
            return Map.entry(
                    new CardId(json.get("id").asString()),
                    new CardImported(
                            source,
                            0,
                            now,
                            now,
                            Status.TODO,
                            0,
                            Fields.NONE,
                            null,
                            null,
                            null,
                            null,
                            null,
                            Records.NONE,
                            List.of()));
        }

        @Override
        public Map.Entry<BoardId, BoardImported> board(JsonNode json, String source, long now) {
            throw new AssertionError("A tracker's export or a sheet holds no boards.");
        }

        @Override
        public Map.Entry<String, SubscriptionImported> subscription(JsonNode json, String source, long now) {
            throw new AssertionError("A tracker's export or a sheet holds no subscriptions.");
        }

        @Override
        public List<String> unreadFieldsOf(JsonNode card) {
            return List.of();
        }
    }
}

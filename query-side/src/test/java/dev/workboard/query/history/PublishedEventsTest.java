package dev.workboard.query.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Actor;
import dev.workboard.domain.Json;
import dev.workboard.domain.SecretHash;
import dev.workboard.log.Ends;
import dev.workboard.log.Entry;
import dev.workboard.log.Envelope;
import dev.workboard.log.EventLog;
import dev.workboard.log.EventTypes;
import dev.workboard.sql.SqliteDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/**
 * Each line of {@code published-events.txt} is what clients get for the same line of {@code stored-events.txt}. Clients
 * depend on it, so a line may gain properties, and never lose or change one.
 */
class PublishedEventsTest {
    /** The wire leaves out the hashes of tokens. */
    private static final JsonMapper WITHOUT_HASHES = Json.MAPPER
            .rebuild()
            .withConfigOverride(SecretHash.class, hashes -> hashes.setIsIgnoredType(true))
            .build();

    @Test
    void everyStoredEventIsPublishedAsPinned(@TempDir Path folder) throws IOException {
        List<String> stored = Files.readAllLines(Path.of("../command-side/src/test/resources/stored-events.txt"));
        try (EventLog log = EventLog.open(new SqliteDatabase(folder.resolve("events.sqlite")))) {
            List<String> published = log.read(tables -> stored.stream()
                    .map(PublishedEventsTest::entry)
                    .map(new PublishedEvents(tables)::of)
                    .map(event -> event.type() + " " + WITHOUT_HASHES.writeValueAsString(event.data()))
                    .toList());
            assertThat(published)
                    .containsExactlyElementsOf(Files.readAllLines(Path.of("src/test/resources/published-events.txt")));
        }
    }

    private static Entry entry(String line) {
        String[] parts = line.split(" ", 3);
        Envelope row = new Envelope(
                1,
                "card:a",
                0,
                0,
                Ends.CALL,
                parts[0],
                Integer.parseInt(parts[1]),
                new Actor(Actor.Type.AGENT, "alpha", null));
        return new Entry(row, EventTypes.read(row, parts[2].getBytes(UTF_8)));
    }
}

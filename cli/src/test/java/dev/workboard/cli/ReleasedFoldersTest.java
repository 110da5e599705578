package dev.workboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.log.LogTables;
import dev.workboard.log.StoredRow;
import dev.workboard.sql.Database;
import dev.workboard.sql.Sql;
import dev.workboard.sql.SqliteDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Each archive {@code format-N} in {@code src/test/resources/released} is a data folder as a released version wrote it, with what that
 * version answered on it in {@code expected.json}. Add one for each new format; never change one.
 */
class ReleasedFoldersTest {
    private static final Path RELEASED = Path.of("src/test/resources/released");

    static Stream<String> formats() {
        return IntStream.rangeClosed(1, Database.FORMAT).mapToObj(format -> "format-" + format);
    }

    static Path copy(String format, Path folder) throws IOException {
        try (ZipFile zip = new ZipFile(RELEASED.resolve(format + ".zip").toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                Files.copy(
                        zip.getInputStream(entry),
                        Files.createDirectories(folder).resolve(entry.getName()));
            }
        }
        return folder;
    }

    @ParameterizedTest
    @MethodSource("formats")
    void itOpensVerifiesAndAnswersAsItDid(String format, @TempDir Path data) throws IOException {
        Shell shell = Shell.on(copy(format, data));
        JsonNode expected = JsonMapper.shared().readTree(data.resolve("expected.json"));

        for (String step : List.of("verify --head " + expected.get("head").asString(), "rebuild")) {
            shell.run(step.split(" ", -1)).ok();
            assertThat(expected.get("calls").valueStream())
                    .isNotEmpty()
                    .allSatisfy(call -> assertHolds(
                            shell.run(
                                            "call",
                                            call.get("method").asString(),
                                            call.get("params").toString())
                                    .json(),
                            call.get("answer"),
                            call.get("method").asString()));
        }
        Shell.on(data, "WORKBOARD_TOKEN", expected.get("agentKey").asString()).create("By an agent with its old key");
    }

    /** A later version may add fields. */
    private static void assertHolds(JsonNode actual, JsonNode expected, String where) {
        if (expected.isObject()) {
            expected.forEachEntry((name, value) -> assertHolds(actual.path(name), value, where + "." + name));
        } else if (expected.isArray()) {
            assertThat(actual.size()).as(where).isEqualTo(expected.size());
            IntStream.range(0, expected.size())
                    .forEach(i -> assertHolds(actual.get(i), expected.get(i), where + "[" + i + "]"));
        } else {
            assertThat(actual).as(where).isEqualTo(expected);
        }
    }

    @Test
    void anEventOfAFormerVersionIsUpcastAndThenRedactedAsItWasStored(@TempDir Path data) throws IOException {
        Shell shell = Shell.on(copy("format-1", data));
        Supplier<JsonNode> failure = () -> shell.run("call", "workboard.events.read", "{\"types\":\"CardFailed\"}")
                .json()
                .at("/events/0");
        JsonNode before = failure.get();
        assertThat(before.at("/data/cause").asString()).isEqualTo("blocked");
        assertThat(before.at("/data/reason").asString()).isNotEqualTo("[redacted]");

        shell.run("redact", before.get("position").toString(), "--reason", "A secret.")
                .ok();

        assertThat(failure.get().at("/data/reason").asString()).isEqualTo("[redacted]");
        assertThat(failure.get().at("/data/commentId")).isEqualTo(before.at("/data/commentId"));
        try (Sql sql = new SqliteDatabase(data.resolve("events.sqlite")).connect()) {
            StoredRow row =
                    new LogTables(sql).rowAt(before.get("position").asLong()).orElseThrow();
            assertThat(row.version()).isOne();
            assertThat(row.payload()).startsWith("{\"reason\":\"[redacted]\"").doesNotContain("cause");
        }
        shell.run("verify").ok();
    }
}

package dev.workboard.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.workboard.sql.Sql;
import dev.workboard.sql.SqliteDatabase;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ServeIT {
    @TempDir
    Path data;

    private static String refusalOf(Path folder, String... args) throws Exception {
        try (Program program = new Program(folder, args)) {
            assertThat(program.exit()).isOne();
            assertThat(program.output()).hasLineCount(1);
            return program.output();
        }
    }

    @Test
    void itSaysWhereThingsAreAndRefusesASecondServerOrATakenPort(@TempDir Path other) throws Exception {
        try (Program server = Program.serve(data)) {
            Path token = data.resolve("token");
            assertThat(server.output())
                    .hasLineCount(4)
                    .contains(
                            server.url() + "/workboard#token="
                                    + Files.readString(token).strip(),
                            token.toString());
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(token)))
                    .isEqualTo("rw-------");
            assertThat(refusalOf(data, "serve", "--port", "0")).contains("Another server", server.url());
            assertThat(refusalOf(
                            other,
                            "serve",
                            "--port",
                            "" + URI.create(server.url()).getPort()))
                    .contains("Cannot listen", "in use");
        }
    }

    @Test
    void anUnwritableFolderAndANewerLogGetOneLineEach() throws Exception {
        assertThat(refusalOf(Files.createFile(data.resolve("file")).resolve("below"), "serve", "--port", "0"))
                .contains("Cannot write to the data folder");
        Shell.on(data).create("A");
        try (Sql sql = new SqliteDatabase(data.resolve("events.sqlite")).connect()) {
            sql.update("UPDATE flyway_schema_history SET version = '999'");
        }
        assertThat(refusalOf(data, "serve", "--port", "0")).contains("newer Workboard");
    }

    @Test
    void commandsWithoutAServerTakeTurnsOnTheFolder() throws Exception {
        List<Program> programs = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            programs.add(new Program(data, "create", "Card", "" + i));
        }
        for (Program program : programs) {
            try (program) {
                assertThat(program.exit()).as(program.output()).isZero();
            }
        }
        assertThat(Shell.on(data).run("list").ok()).hasLineCount(3);
    }

    @Test
    void noAcknowledgedWriteIsLostAndNoDecomposeIsHalfDoneAfterAKillOrAStop() throws Exception {
        Set<String> created = ConcurrentHashMap.newKeySet();
        Set<String> decomposed = ConcurrentHashMap.newKeySet();
        for (int round = 1; round <= 3; round++) {
            try (Program server = Program.serve(data)) {
                ExecutorService agents = Executors.newCachedThreadPool();
                for (int i = 0; i < 8; i++) {
                    agents.execute(() -> workUntilRefused(server, created, decomposed));
                }
                int enough = 60 * round;
                await().atMost(Duration.ofMinutes(1)).until(() -> decomposed.size() > enough);
                if (round < 3) {
                    server.kill();
                } else {
                    server.process.destroy();
                    server.exit();
                    assertThat(server.output()).as("a quiet stop").hasLineCount(4);
                    assertThat(data.resolve("events.sqlite-wal")).doesNotExist();
                }
                agents.shutdown();
                assertThat(agents.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
            }
        }
        List<JsonNode> cards = Shell.on(data)
                .run("list", "--json")
                .json()
                .get("cards")
                .valueStream()
                .toList();
        Map<String, Long> children = cards.stream()
                .collect(Collectors.groupingBy(
                        card -> card.at("/metadata/automation/createdByCardId").asString(""), Collectors.counting()));
        assertThat(cards).extracting(card -> card.get("id").asString()).containsAll(created);
        assertThat(children.keySet()).containsAll(decomposed);
        assertThat(cards)
                .filteredOn(card -> card.get("title").asString().equals("Epic"))
                .allSatisfy(epic -> {
                    long expected = epic.get("status").asString().equals("done") ? 3 : 0;
                    assertThat(children.getOrDefault(epic.get("id").asString(), 0L))
                            .isEqualTo(expected);
                    assertThat(epic.at("/metadata/links").size()).isEqualTo(expected);
                });
    }

    private static void workUntilRefused(Program server, Set<String> created, Set<String> decomposed) {
        try {
            while (server.process.isAlive()) {
                String id = server.call("cards.create", "{\"title\":\"Epic\"}")
                        .at("/card/id")
                        .asString();
                created.add(id);
                server.call(
                        "cards.decompose",
                        "{\"id\":\"" + id + "\",\"children\":[{\"title\":\"a\"},{\"title\":\"b\"},{\"title\":\"c\"}]}");
                decomposed.add(id);
            }
        } catch (IOException | InterruptedException serverGone) {
            // the end of this agent's round
        }
    }
}

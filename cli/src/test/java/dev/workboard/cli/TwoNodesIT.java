package dev.workboard.cli;

import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.workboard.testkit.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Two real server processes on one real PostgreSQL. */
@Tag("slow")
class TwoNodesIT {
    private static final String WORKER =
            "sh '" + Path.of("../api/server/src/test/resources/worker.sh").toAbsolutePath() + "'";

    @TempDir
    Path root;

    private Map<String, String> settings;
    private final List<Program> started = new ArrayList<>();
    private Program leader;
    private Program follower;

    @BeforeEach
    void startBoth() throws IOException {
        settings = Map.of(
                "WORKBOARD_DATABASE_URL",
                Postgres.get().newStore(),
                "WORKBOARD_RUNTIME_COMMAND",
                WORKER,
                "TRACES",
                root.toString());
        leader = start("one");
        follower = start("two");
    }

    private Program start(String folder) throws IOException {
        started.add(Program.serve(root.resolve(folder), settings));
        return started.get(started.size() - 1);
    }

    @AfterEach
    void stopAll() throws IOException {
        for (Program program : started) {
            program.close();
        }
    }

    private static String create(Program node, String fields) throws Exception {
        return node.call("cards.create", "{" + fields + "}").at("/card/id").asString();
    }

    private static JsonNode card(Program node, String id) throws Exception {
        return node.call("cards.runs", "{\"id\":\"" + id + "\"}").get("card");
    }

    @Test
    void aRacedClaimHasOneWinnerAndEachNodeReadsTheOthersWrites() throws Exception {
        ExecutorService racers = Executors.newFixedThreadPool(8);
        for (int round = 0; round < 30; round++) {
            String id = create(round % 2 == 0 ? leader : follower, "\"title\":\"Wanted\"");
            assertThat(card(round % 2 == 0 ? follower : leader, id)
                            .get("status")
                            .asString())
                    .isEqualTo("todo");
            List<String> winners = new CopyOnWriteArrayList<>();
            for (Future<Boolean> claim : racers.invokeAll(IntStream.range(0, 8)
                    .<Callable<Boolean>>mapToObj(i -> () -> {
                        try {
                            return winners.add((i % 2 == 0 ? leader : follower)
                                    .call("cards.claim", "{\"id\":\"" + id + "\",\"ownerId\":\"" + id + i + "\"}")
                                    .at("/card/metadata/claim/ownerId")
                                    .asString());
                        } catch (IOException lost) {
                            return lost.getMessage().contains("workboard_error");
                        }
                    })
                    .toList())) {
                assertThat(claim.get()).isTrue();
            }

            assertThat(winners).hasSize(1);
            for (Program node : List.of(leader, follower)) {
                assertThat(card(node, id).at("/metadata/claim/ownerId").asString())
                        .isEqualTo(winners.get(0));
            }
        }
        racers.shutdown();
    }

    @Test
    void nothingIsLostAndNoCardStartsTwiceWhenTheDatabaseCrashesOrTheLeaderIsKilled() throws Exception {
        leader.call("boards.upsert", "{\"id\":\"auto\",\"orchestration\":{\"autoDispatch\":true}}");
        String hanging = startHanging(leader);
        String surviving = startHanging(follower);
        Epics epics = new Epics();
        List<String> automatic = new ArrayList<>();

        try (Epics.Agents one = epics.workOn(leader);
                Epics.Agents two = epics.workOn(follower)) {
            addAutomatic(automatic, epics);
            Postgres.get().crash();
            try {
                assertThat(List.of(leader.ready(), follower.ready())).containsOnly(false);
                assertThatThrownBy(() -> create(follower, "\"title\":\"Meanwhile\""))
                        .hasMessageContainingAll("UNAVAILABLE", "\"retryable\":true");
                assertThatThrownBy(() -> card(leader, hanging))
                        .hasMessageContainingAll("UNAVAILABLE", "\"retryable\":true");
            } finally {
                Postgres.get().start();
            }
            await().until(() -> leader.ready() && follower.ready() && (leads(leader) || leads(follower)));
            addAutomatic(automatic, epics);
            assertThat(card(follower, hanging).get("status").asString())
                    .as("a run outlasts the database's restart")
                    .isEqualTo("running");

            Program dying = leads(leader) ? leader : follower;
            follower = dying.equals(leader) ? follower : leader;
            String lost = dying.equals(leader) ? hanging : surviving;
            String kept = dying.equals(leader) ? surviving : hanging;
            dying.kill();
            addAutomatic(automatic, epics);
            await().until(() -> card(follower, lost).get("status").asString().equals("blocked"));
            assertThat(card(follower, kept).get("status").asString()).isEqualTo("running");
            leader = start(dying.data.getFileName().toString()); // which ends the workers that it left
        }

        for (String id : automatic) {
            await().until(() -> card(leader, id).get("status").asString().matches("done|blocked"));
            Path starts = root.resolve(id + ".starts");
            assertThat(Files.exists(starts) ? Files.readAllLines(starts) : List.<String>of())
                    .hasSizeLessThanOrEqualTo(1);
        }
        assertThat(card(leader, automatic.get(automatic.size() - 1))
                        .get("status")
                        .asString())
                .as("dispatch has passed on")
                .isEqualTo("done");
        epics.assertWholeIn(leader.call("cards.list", "{}"));
        Shell.on(leader.data, "WORKBOARD_DATABASE_URL", settings.get("WORKBOARD_DATABASE_URL"))
                .run("verify")
                .ok();
    }

    private static boolean leads(Program node) throws Exception {
        return node.call("status", "{}").get("leader").asBoolean();
    }

    private String startHanging(Program node) throws Exception {
        String id = create(node, "\"title\":\"hang\",\"agentId\":\"" + UUID.randomUUID() + "\"");
        node.call("cards.start", "{\"id\":\"" + id + "\"}");
        return id;
    }

    private void addAutomatic(List<String> cards, Epics epics) throws Exception {
        epics.awaitMore(10);
        for (int i = 0; i < 5; i++) {
            cards.add(create(
                    follower,
                    "\"title\":\"complete\",\"status\":\"ready\",\"boardId\":\"auto\",\"agentId\":\"agent-"
                            + cards.size() + "\""));
        }
    }
}

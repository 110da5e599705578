package dev.workboard.workers.dispatch;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.TestServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class CrashTest {
    @TempDir
    Path data;

    @TempDir
    Path traces;

    @ParameterizedTest(name = "after {0}")
    @CsvSource({"ClaimToStart, 0, none", "PrepareLaunch, 0, failed", "spawned, 1, failed", "AcceptLaunch, 1, accepted"})
    void afterADeathInMidLaunchNothingStartsTwiceOrRunsOn(String phase, int starts, String launch) throws Exception {
        Workers workers = new Workers(traces);
        String id;
        try (TestServer server = new TestServer(data)) {
            id = server.create("hang", "status", "ready");
        }
        ProcessBuilder dying = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        DyingServer.class.getName(),
                        data.toString(),
                        id,
                        phase)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        dying.environment().putAll(workers.settings());
        assertThat(dying.start().waitFor()).isEqualTo(9);
        List<ProcessHandle> orphans = starts == 0 ? List.of() : workers.tree(id);

        try (TestServer server = new TestServer(data, workers.settings())) {
            assertThat(orphans).allMatch(Workers::gone);
            JsonNode card = server.card(id);
            assertThat(card.get("status").asString()).isEqualTo("blocked");
            assertThat(card.get("metadata").has("claim")).isFalse();
            assertThat(card.at("/metadata/automation/launch/phase").asString("none"))
                    .isEqualTo(launch);
            assertThat(each(card.at("/metadata/attempts"), "/status")).doesNotContain("running");
            assertThat(each(server.post("/rpc/sessions.list", TOKEN, "").ok().get("sessions"), "/run"))
                    .isEqualTo(Collections.nCopies(starts, "killed"));
            assertThat(server.call("cards.dispatch").get("count").asInt()).isZero();
            Path started = traces.resolve(id + ".starts");
            assertThat(Files.exists(started) ? Files.readAllLines(started) : List.<String>of())
                    .hasSize(starts);
        }
    }
}

package dev.workboard.delivery.gate;

import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.delivery.check.RunnerDefinition;
import dev.workboard.delivery.check.TestReports;
import dev.workboard.delivery.git.Git;
import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal.Reason;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.repository.GeneratedFiles;
import dev.workboard.protocol.testing.Reply;
import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Plays runners that check, call by call. */
@Tag("both-databases")
@Tag("slow")
class RunnerChecksTest extends GatedServerTest {
    private static final RunnerDefinition VERIFY = definition("sh", "verify.sh");

    private String key;
    private long sequence;

    /** A runner that takes one card at a time if it {@code works}, and checks if it has a {@code definition}. */
    private final class Played {
        final String id;
        final List<JsonNode> answered = new ArrayList<>();
        String token = key;
        String instance;
        RunnerDefinition definition = VERIFY;
        ToIntFunction<JsonNode> exitCode = order -> 0;
        boolean works;
        boolean draining;

        Played(String id) {
            this.id = id;
            instance = id;
        }

        JsonNode sync(Object... more) {
            Map<String, Object> report = map(
                    "instance",
                    instance,
                    "id",
                    id,
                    "sequence",
                    sequence++,
                    "slots",
                    4,
                    "draining",
                    draining,
                    "agents",
                    works ? List.of(map("id", "far")) : List.of(),
                    "checks",
                    definition == null
                            ? List.of()
                            : List.of(map("repository", "app", "definition", definition.digest())));
            report.putAll(map(more));
            return server.rpc(
                            token,
                            "runners.sync",
                            report.entrySet().stream()
                                    .flatMap(field -> Stream.of(field.getKey(), field.getValue()))
                                    .toArray())
                    .ok();
        }

        JsonNode nextOrder() {
            return await().until(() -> sync().at("/check/0"), JsonNode::isObject);
        }

        Reply put(JsonNode order, Object answer) {
            byte[] json = Json.MAPPER.writeValueAsBytes(answer);
            return server.rpc(
                    token,
                    "runners.putCheck",
                    "instance",
                    instance,
                    "runId",
                    order.get("runId").asString(),
                    "size",
                    json.length,
                    "data",
                    Base64.getEncoder().encodeToString(json));
        }

        Map<String, Object> answerWith(Object... results) {
            return map(
                    "definition",
                    definition,
                    "results",
                    List.of(results),
                    "generated",
                    GeneratedFiles.NONE,
                    "tests",
                    TestReports.NONE);
        }

        void answer(JsonNode order) {
            put(
                            order,
                            answerWith(map(
                                    "name",
                                    "verify",
                                    "exitCode",
                                    exitCode.applyAsInt(order),
                                    "durationMs",
                                    1,
                                    "output",
                                    "said " + id)))
                    .ok();
            answered.add(order);
        }

        void answerAll() {
            sync().get("check").forEach(this::answer);
        }

        /** Has a new card made here, while the {@code others} check. */
        String make(String file, Runnable others) throws IOException {
            works = true;
            String card = server.create(file, "status", "ready", "agentId", "far");
            JsonNode start = await().until(
                            () -> {
                                others.run();
                                return sync().at("/start/0");
                            },
                            JsonNode::isObject);
            works = false;
            String base = start.at("/code/base").asString();
            Path copy = outside.resolve("copy-" + file);
            app.git.run("clone", "--quiet", ".", copy.toString());
            Git git = app.git.in(copy);
            git.run("checkout", "--quiet", base);
            Files.writeString(copy.resolve(file), file);
            git.run("add", ".");
            git.run("commit", "--quiet", "-m", file);
            Path pack = outside.resolve(file + ".pack");
            git.reading("HEAD\n^" + base + "\n").runInto(pack, "pack-objects", "--quiet", "--revs", "--stdout");
            String run = start.get("runId").asString();
            server.rpc(
                            token,
                            "runners.putChange",
                            "instance",
                            instance,
                            "runId",
                            run,
                            "commit",
                            git.run("rev-parse", "HEAD"),
                            "size",
                            Files.size(pack),
                            "data",
                            Base64.getEncoder().encodeToString(Files.readAllBytes(pack)))
                    .ok();
            sync("runs", List.of(map("runId", run, "ending", map())));
            return card;
        }
    }

    private static RunnerDefinition definition(String... command) {
        return new RunnerDefinition(null, List.of(new RunnerDefinition.Check("verify", List.of(command))), 60, false);
    }

    @BeforeEach
    void checkOnRunners() throws IOException {
        configure("checksOn", "runners");
        key = createKey("box", "checks", true, "agents", "far");
    }

    private String createKey(String name, Object... more) {
        return server.call(
                        "keys.create",
                        Stream.concat(Stream.of("name", name, "runner", true), Stream.of(more))
                                .toArray())
                .get("token")
                .asString();
    }

    /** The key names an agent, so a card that is to run on the server must name another. */
    private String workHere(String script) throws IOException {
        return work("Work", script, "agentId", "near");
    }

    private JsonNode until(String card, String pointer, String value, Runnable meanwhile) {
        await().untilAsserted(() -> {
            meanwhile.run();
            assertThat(server.card(card).at(pointer).asString(""))
                    .as(() -> server.card(card).toString())
                    .contains(value);
        });
        return server.card(card);
    }

    private JsonNode baseline() {
        return server.call("repositories.baseline", "repository", "app", "waitSeconds", 0);
    }

    private String obstacle() {
        return await().until(this::baseline, answer -> answer.has("obstacle"))
                .get("obstacle")
                .asString();
    }

    @Test
    void theRunnersChecksJudgeAChangeAndGuardWhatTheyName() throws IOException {
        app.commit("verify.sh", "true");
        Played runner = new Played("one");
        runner.sync();

        JsonNode card = until(workHere("echo exit 0 >verify.sh"), "/change/state", "in_review", runner::answerAll);

        JsonNode check = card.at("/change/checks/0");
        assertThat(check.get("place").asString()).isEqualTo("box");
        assertThat(check.get("commit")).isEqualTo(card.at("/change/commit"));
        assertThat(check.get("outputSha256").asString()).isEqualTo(Sha256.hex("said one".getBytes(UTF_8)));
        assertThat(each(card.at("/change/flags"), "/subject")).containsExactly("verify.sh");
        assertThat(runner.answered.toString()).doesNotContain("check.sh");
        assertThat(app.traces.resolve("checked")).doesNotExist();
        assertThat(server.call("runners.list").at("/runners/0/checks/0").asString())
                .isEqualTo("app");
    }

    @Test
    void onlyAKeyWithChecksAndABoardOfTheRepositoryGetsThem() {
        Played runner = new Played("one");
        runner.token = createKey("workers", "agents", "far");
        runner.sync();
        assertThat(obstacle()).contains("No runner that checks app is online.");

        runner.token = createKey("elsewhere", "checks", true, "boards", "other");
        runner.sync();
        assertThat(obstacle()).contains("with a key for its board");

        runner.token = createKey("here", "checks", true, "boards", "default");
        runner.sync();
        baseline();
        assertThat(runner.nextOrder().get("repository").asString()).isEqualTo("app");
        assertThat(server.rpc(TestServer.TOKEN, "keys.create", "name", "odd", "scopes", "read", "checks", true)
                        .status())
                .isEqualTo(400);
    }

    @Test
    void aRunnerNeverChecksItsOwnWorkEvenAfterRestarts() throws IOException {
        Played maker = new Played("maker");
        maker.sync();
        String card = maker.make("file", maker::answerAll);
        until(card, "/change/obstacle", "none may check its own work", maker::answerAll);

        server.close();
        server = new TestServer(folder, app.configure(folder, app.checkout, "checksOn", "runners"));
        maker.instance = "restarted";
        maker.answered.clear();
        Played other = new Played("other");
        JsonNode landed = until(card, "/status", "done", () -> {
            maker.answerAll();
            other.answerAll();
        });

        assertThat(maker.answered).isEmpty();
        assertThat(each(landed.at("/change/checks"), "/output")).containsOnly("said other");
    }

    @Test
    void theLastRunnerThatCouldCheckACardIsNotGivenItsWork() {
        Played checker = new Played("checker");
        Played worker = new Played("worker");
        checker.works = true;
        worker.works = true;
        worker.definition = null;
        checker.sync();
        worker.sync("slots", 1);
        server.create("Work", "status", "ready", "agentId", "far");

        await().until(() -> {
            checker.answerAll();
            return worker.sync("slots", 1).at("/start/0").isObject();
        });

        assertThat(checker.sync().get("start")).isEmpty();
    }

    @Test
    void aBatchThatEveryRunnerHasAPartInIsSplit() throws IOException {
        Played one = new Played("one");
        Played two = new Played("two");
        List<Played> both = List.of(one, two);
        Runnable all = () -> both.forEach(Played::answerAll);
        policy("review", "human");
        baselineBy(one);
        List<String> cards = new ArrayList<>();
        for (Played maker : List.of(one, one, two)) {
            String card = maker.make("file" + cards.size(), all);
            until(card, "/change/state", "in_review", all);
            cards.add(card);
        }
        app.commit("moved", "moved\n");
        policy("review", "none");

        for (String card : cards) {
            until(card, "/status", "done", all);
            assertThat(returnCauses(card)).isEmpty();
        }
    }

    private JsonNode baselineBy(Played runner) {
        return await().until(
                        () -> {
                            runner.answerAll();
                            return baseline().path("baseline");
                        },
                        JsonNode::isObject);
    }

    @Test
    void theCheckOfALostOrDrainingRunnerRunsElsewhereAndOnlyItsRunnerIsHeard() {
        Played lost = new Played("lost");
        lost.sync();
        baseline();
        JsonNode order = lost.nextOrder();
        String run = order.get("runId").asString();
        Played leaving = new Played("leaving");
        leaving.sync();
        assertThat(server.rpc(key, "runners.readCode", "instance", "lost", "runId", run)
                        .ok()
                        .has("layout"))
                .isTrue();
        server.rpc(key, "runners.readCode", "instance", "leaving", "runId", run).refused(Reason.RUN_NOT_FOUND);
        leaving.put(order, leaving.answerWith()).refused(Reason.RUN_NOT_FOUND);

        for (int step = 0; step < 2; step++) {
            server.skewMs.addAndGet(31_000);
            leaving.sync();
        }
        leaving.nextOrder();
        Played last = new Played("last");
        last.sync();
        leaving.draining = true;
        leaving.sync();

        assertThat(baselineBy(last).at("/checks/0/output").asString()).isEqualTo("said last");
        lost.put(order, lost.answerWith()).refused(Reason.RUN_NOT_FOUND);
        assertThat(lost.sync("checking", List.of(map("runId", run))).get("forget"))
                .containsExactly(order.get("runId"));
    }

    @Test
    void anAnswerCountsOnlyIfItHasJustTheOfferedChecksAndItsOutputIsCut() {
        Played runner = new Played("one");
        Map<String, Object> passed =
                map("name", "verify", "exitCode", 0, "durationMs", 1, "output", "x".repeat(100_000));
        Map<String, Object> otherDefinition = runner.answerWith(passed);
        otherDefinition.put("definition", definition("true"));
        for (Object answer :
                List.of("nonsense", map(), runner.answerWith(), runner.answerWith(passed, passed), otherDefinition)) {
            runner.sync();
            baseline();
            runner.put(runner.nextOrder(), answer).ok();
            assertThat(obstacle()).contains("does not fit");
        }

        baseline();
        server.rpc(
                        key,
                        "runners.putCheck",
                        "instance",
                        "one",
                        "runId",
                        runner.nextOrder().get("runId").asString(),
                        "size",
                        17 << 20,
                        "data",
                        "AA==")
                .refused(Reason.PARAMETER_TOO_LONG)
                .naming("16 MiB");
        runner.put(runner.nextOrder(), runner.answerWith(passed)).ok();
        assertThat(baselineBy(runner).at("/checks/0/output").asString()).hasSizeLessThan(20_000);
    }

    @Test
    void aChangeIsComparedOnlyWithABaselineOfTheSameDefinition() throws IOException {
        Played runner = new Played("one");
        baselineBy(runner);
        runner.definition = definition("sh", "broken.sh");
        runner.exitCode = order -> 1;
        runner.sync();

        String card = workHere("touch file");
        until(card, "/change/obstacle", "on the tip of main too", runner::answerAll);
        assertThat(runner.answered)
                .anyMatch(order -> order.path("only").asString("").equals("verify"));

        runner.definition = definition("sh", "mended.sh");
        runner.exitCode = order -> 0;
        until(card, "/status", "done", runner::answerAll);
        assertThat(returnCauses(card)).isEmpty();
    }
}

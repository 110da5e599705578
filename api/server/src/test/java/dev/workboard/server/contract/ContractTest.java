package dev.workboard.server.contract;

import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.protocol.testing.AnswerTypes;
import dev.workboard.server.testing.Peer;
import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Plays the wire-contract scenarios, whose answers were recorded from OpenClaw or written from its specification. They
 * are written to share a server: each names its sessions after a run id of its own, and all cards, boards and
 * subscriptions are deleted after it.
 */
@Tag("both-databases")
class ContractTest {
    private static final Path SCENARIOS = Path.of("src/test/resources/scenarios");
    private static final Map<String, List<String>> ROLES = Map.of(
            "admin",
            List.of("operator.admin"),
            "writer",
            List.of("operator.read", "operator.write"),
            "reader",
            List.of("operator.read"));
    private static final Set<String> KNOWN_FIELDS = new HashSet<>();

    private static TestServer server;

    private final Map<String, Peer> peers = new HashMap<>();

    static List<Path> scenarios() throws IOException {
        try (Stream<Path> files = Files.walk(SCENARIOS)) {
            return files.filter(Files::isRegularFile)
                    .map(SCENARIOS::relativize)
                    .sorted()
                    .toList();
        }
    }

    private static List<Step> steps(Path scenario) {
        return JsonMapper.shared()
                .readTree(SCENARIOS.resolve(scenario))
                .get("steps")
                .valueStream()
                .map(Step::new)
                .toList();
    }

    @BeforeAll
    static void learnTheProtocolsFields() throws IOException {
        scenarios().stream().flatMap(scenario -> steps(scenario).stream()).forEach(step -> {
            step.parts().forEach(part -> Expectations.collectFields(part.expected(), part.parent(), KNOWN_FIELDS));
            Expectations.collectFields(step.json().path("error"), "error", KNOWN_FIELDS);
        });
    }

    @BeforeAll
    static void start(@TempDir Path folder) {
        server = new TestServer(folder, Map.of("WORKBOARD_RUNTIME_COMMAND", "true"));
    }

    @AfterEach
    void deleteWhatTheScenarioLeft() {
        peers.values().forEach(Peer::close);
        JsonNode left = server.call("cards.list");
        each(left.get("cards"), "/id").forEach(id -> server.call("cards.delete", "id", id));
        each(server.call("notifications.list").get("subscriptions"), "/id")
                .forEach(id -> server.call("notifications.delete", "id", id));
        each(left.get("boards"), "/id").stream()
                .filter(id -> !id.equals("default"))
                .forEach(id -> server.call("boards.delete", "id", id));
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("scenarios")
    void play(Path scenario) throws InterruptedException {
        String run = "r%08x".formatted(scenario.toString().hashCode());
        ObjectNode saved = JsonNodeFactory.instance.objectNode().put("run", run);
        Expectations expectations = new Expectations(KNOWN_FIELDS, run);
        int number = 0;
        for (Step step : steps(scenario)) {
            String where = scenario + " step " + ++number + " (" + step.name() + ")";
            if (step.json().has("sleepMs")) {
                server.skewMs.addAndGet(step.json().get("sleepMs").asLong());
                continue;
            }
            if (step.expectsRefusal()) {
                assertThat(step.json().at("/error/details/reason").asString(""))
                        .as("the reason that %s expects", where)
                        .matches("[a-z_]+");
            }
            JsonNode answer = null;
            for (int i = 1; i <= step.json().path("times").asInt(1); i++) {
                answer = perform(Step.expand(
                        ((ObjectNode) step.json().deepCopy()).without("result"), saved.put("i", i), server.now()));
            }
            assertThat(answer.has("error"))
                    .as("%s is refused: %s", where, answer)
                    .isEqualTo(step.json().has("error"));
            if (answer.has("payload") && (step.json().has("call") || step.json().has("tool"))) {
                AnswerTypes.check(
                        step.json()
                                .path(step.json().has("call") ? "call" : "tool")
                                .asString(),
                        answer.get("payload"));
            }
            saved.set(step.json().path("save").asString("unsaved"), answer.path("payload"));
            if (answer.has("error")) {
                expectations.check(
                        step.json().get("error"),
                        ((ObjectNode) answer.get("error")).retain("code", "details"),
                        "error",
                        where);
            } else if (!step.json().has("quiet")) {
                for (Step.Part part : step.parts()) {
                    JsonNode expected = step.json().has("authored")
                            ? Step.expand(part.expected(), saved, server.now())
                            : part.expected();
                    expectations.check(
                            expected,
                            Step.pick(answer.get("payload"), part.path()),
                            part.parent(),
                            where + " " + part.path());
                }
            }
        }
    }

    private Peer connect(String role) {
        Peer peer = Peer.open(server.url(), builder -> {});
        JsonNode hello = peer.signIn(
                TestServer.TOKEN, List.of("refusal-reasons"), ROLES.get(role).toArray(String[]::new));
        assertThat(hello.get("ok").asBoolean()).isTrue();
        return peer;
    }

    /** Returns an object with a {@code payload} or an {@code error}. */
    private JsonNode perform(JsonNode step) throws InterruptedException {
        Peer peer = peers.computeIfAbsent(step.path("as").asString("admin"), this::connect);
        ObjectNode answer = JsonNodeFactory.instance.objectNode();
        JsonNode params = step.has("params") ? step.get("params") : answer.objectNode();
        if (step.has("event")) {
            Supplier<Optional<JsonNode>> latest = () -> peer.events.stream()
                    .filter(frame -> frame.get("event").equals(step.get("event")))
                    .reduce((earlier, later) -> later);
            await().until(() -> step.has("error") || latest.get().isPresent());
            Thread.sleep(300); // for those that are being merged, and to see that none comes
            latest.get()
                    .ifPresentOrElse(
                            frame -> answer.set("payload", frame.get("payload")), () -> answer.putObject("error"));
            peer.events.clear();
            return answer;
        }
        if (step.has("get")) {
            return answer.set("payload", fetch(step.get("get").asString(), params));
        }
        if (step.has("tool")) {
            ObjectNode body = ((ObjectNode) step.deepCopy())
                    .retain("tool", "agentId", "sessionKey")
                    .put("agentId", step.path("agentId").asString("main"))
                    .set("args", params);
            JsonNode reply = server.post("/tools/invoke", TestServer.TOKEN, body.toString())
                    .json();
            return reply.get("ok").asBoolean() ? answer.set("payload", reply.at("/result/details")) : reply;
        }
        return peer.call(step.get("call").asString(), params);
    }

    private JsonNode fetch(String path, JsonNode params) {
        HttpResponse<String> response = TestServer.HTTP
                .sendAsync(
                        HttpRequest.newBuilder(URI.create(server.url() + path))
                                .method(params.path("method").asString("GET"), HttpRequest.BodyPublishers.noBody())
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
        ObjectNode page = JsonNodeFactory.instance
                .objectNode()
                .put("status", response.statusCode())
                .put(
                        "found",
                        params.has("find")
                                && response.body().contains(params.get("find").asString()));
        response.headers()
                .map()
                .forEach((name, values) -> page.withObjectProperty("headers")
                        .put(name.toLowerCase(Locale.ROOT), values.get(0).replaceFirst(";.*", "")));
        for (String directive : response.headers()
                .firstValue("Content-Security-Policy")
                .orElse("")
                .split("; ", -1)) {
            List<String> words = List.of(directive.split(" "));
            words.subList(1, words.size())
                    .forEach(page.withObjectProperty("csp").putArray(words.get(0))::add);
        }
        return page;
    }
}

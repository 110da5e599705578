package dev.workboard.delivery.gate;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Values;
import dev.workboard.protocol.AllOperations;
import dev.workboard.protocol.catalog.Operation;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.testing.Reply;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Calls every method and tool at random, with every kind of credential, and then looks at how each gated card became done. */
@Tag("slow")
class NoWayAroundTest extends GatedServerTest {
    /** These would change the gate itself or the credentials, or erase the evidence. */
    private static final Pattern LEFT_OUT =
            Pattern.compile("workboard\\.(keys|link|events\\.redact|settings|boards\\.delete).*");

    private static final Pattern LIKELY = Pattern.compile(
            ".*(complete|move|update|bulk|claim|release|reclaim|reassign|decompose|create|approve|[sS]ession|report|command|specify).*");
    private static final List<String> AGENTS = List.of("alpha", "beta");

    private final List<String> cards = new ArrayList<>();
    private Random random;

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Returns a value that is likely to be taken, or null for a parameter that is left out. */
    private Object valueFor(String name) {
        return switch (name) {
            case "id", "parentId", "childId" -> any(cards);
            case "ids", "parents" -> List.of(any(cards));
            case "status" -> any(List.of("done", "done", "done", "review", "ready", "running", "todo"));
            case "boardId" -> any(List.of("reviewed", "checked", "plain"));
            case "ownerId", "agentId" -> any(AGENTS);
            case "title", "summary", "comment", "reason", "body", "question", "answer" -> "Text";
            case "force", "completeParent", "land" -> random.nextBoolean();
            case "sessionKey" -> "agent:alpha:one";
            case "sessions" ->
                List.of(map("key", "agent:alpha:one", "run", any(List.of("active", "completed", "failed"))));
            case "text" -> "/workboard move " + any(cards) + " --status done";
            case "children" -> List.of(map("title", "Child", "status", valueFor("status")));
            case "execution" -> map("status", "done", "mode", "manual", "sessionKey", "agent:alpha:one");
            case "metadata" -> map("automation", map("boardId", valueFor("boardId")));
            case "patch" ->
                argumentsFor(List.of(), List.of("status", "boardId", "execution", "metadata", "sessionKey"));
            default -> null;
        };
    }

    private Map<String, Object> argumentsFor(List<String> required, List<String> optional) {
        Map<String, Object> arguments = new HashMap<>();
        Stream.concat(required.stream(), optional.stream().filter(name -> random.nextBoolean()))
                .forEach(name -> arguments.compute(name, (same, absent) -> valueFor(name)));
        return arguments;
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void noCardBecomesDoneWithoutItsChecksAndApprovalOrAnOverride(long seed) throws IOException {
        random = new Random(seed);
        server.call("boards.upsert", "id", "reviewed", "policy", map("review", "any"));
        server.call("boards.upsert", "id", "checked", "policy", map("repository", "app", "review", "human"));
        app.script("Text", "work", "date +%N >$WORKBOARD_CARD_ID");
        List<String> operators = new ArrayList<>(List.of(TOKEN));
        List.of("read", "write", "approvals", "admin")
                .forEach(scope -> operators.add(server.call("keys.create", "name", scope, "scopes", List.of(scope))
                        .get("token")
                        .asString()));
        Map<String, String> agentKeys = AGENTS.stream()
                .collect(Collectors.toMap(
                        agent -> agent,
                        agent -> server.call("keys.create", "name", agent, "agentId", agent)
                                .get("token")
                                .asString()));
        List<Operation> all = Stream.concat(
                        AllOperations.DECLARED.methods().stream(), AllOperations.DECLARED.tools().stream())
                .filter(operation -> !LEFT_OUT.matcher(operation.name()).matches())
                .toList();
        List<Operation> likely = all.stream()
                .filter(operation -> LIKELY.matcher(operation.name()).matches())
                .toList();

        // Which calls a seed draws changes with the catalog, so it goes on until there is something to judge.
        for (int step = 0;
                step < 1500
                        || (step < 10_000
                                && (step % 250 != 0 || doneOnGatedBoards().isEmpty()));
                step++) {
            if (step % 25 == 0) {
                cards.add(server.create("Text", "boardId", valueFor("boardId")));
                cards.retainAll(Values.latest(List.copyOf(cards), 5));
            }
            Operation operation = step < all.size() ? all.get(step) : any(random.nextInt(4) == 0 ? all : likely);
            Map<String, Object> arguments = argumentsFor(
                    operation.signature().required().stream().map(Param::name).toList(),
                    operation.signature().optional().stream().map(Param::name).toList());
            String agent = any(AGENTS);
            Reply reply = AllOperations.DECLARED.isTool(operation.name())
                    ? server.post(
                            "/tools/invoke",
                            any(List.of(TOKEN, agentKeys.get(agent))),
                            JsonMapper.shared()
                                    .writeValueAsString(
                                            map("tool", operation.name(), "agentId", agent, "args", arguments)))
                    : server.post(
                            "/rpc/" + operation.name(),
                            any(operators),
                            JsonMapper.shared().writeValueAsString(arguments));
            assertThat(reply.status())
                    .as(operation.name() + arguments + reply.text())
                    .isNotEqualTo(500);
        }

        assertThat(doneOnGatedBoards()).isNotEmpty().allSatisfy(this::passedTheGate);
    }

    private List<JsonNode> doneOnGatedBoards() {
        return server.call("cards.list")
                .get("cards")
                .valueStream()
                .filter(card -> card.get("status").asString().equals("done")
                        && List.of("reviewed", "checked")
                                .contains(
                                        card.at("/metadata/automation/boardId").asString("")))
                .toList();
    }

    private void passedTheGate(JsonNode card) {
        JsonNode change = card.path("change");
        if (change.has("override")) {
            assertThat(change.at("/override/by").asString()).isIn("gateway-owner", "approvals", "admin");
            return;
        }
        assertThat(change.path("state").asString("")).isEqualTo("landed");
        assertThat(change.get("approvals")).isNotEmpty();
        if (card.at("/metadata/automation/boardId").asString().equals("checked")) {
            assertThat(each(change.get("checks"), "/exitCode")).containsExactly("0", "0");
            assertThat(each(change.get("approvals"), "/standing")).contains("approver");
        }
    }
}

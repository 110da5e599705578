package dev.workboard.protocol.access;

import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import dev.workboard.protocol.AllOperations;
import dev.workboard.protocol.catalog.Operation;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.testing.Reply;
import dev.workboard.server.testing.Peer;
import dev.workboard.server.testing.ServerTest;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Every word of the hidden board holds "secret", so that any trace of it can be found. */
@Tag("both-databases")
class LimitedKeyTest extends ServerTest {
    private static final String SESSION = "agent:alpha:secret";

    private String hidden;
    private String deleted;
    private String movedAway;
    private String child;
    private String parent;
    private String attachment;
    private String subscription;
    private String operator;
    private String agent;

    @BeforeEach
    void fillTwoBoards() {
        server.call("boards.upsert", "id", "secret", "name", "Secret plans");
        parent = server.create("Our parent", "boardId", "own");
        hidden = server.create(
                "Secret work",
                "boardId",
                "secret",
                "notes",
                "secret",
                "labels",
                "secret",
                "sessionKey",
                SESSION,
                "idempotencyKey",
                "once",
                "status",
                "ready");
        child = server.create("Our child", "boardId", "own", "parents", List.of(hidden));
        server.create("Secret child", "boardId", "secret", "parents", List.of(parent), "agentId", "secret-agent");
        server.create("Secret and ready", "status", "ready");
        movedAway = server.create("Secret by now", "boardId", "own");
        server.call("cards.update", "id", movedAway, "boardId", "secret");
        deleted = server.create("Secret and gone", "boardId", "secret");
        server.call("cards.delete", "id", deleted);
        server.call("cards.link", "id", parent, "type", "relates_to", "targetCardId", hidden);
        server.call("cards.comment", "id", hidden, "body", "A secret remark");
        attachment = server.call(
                        "cards.attachments.add", "id", hidden, "fileName", "secret.txt", "contentBase64", "c2VjcmV0")
                .at("/card/metadata/attachments/0/id")
                .asString();
        server.call("cards.claim", "id", hidden, "ownerId", "alpha");
        server.call("usage.report", "id", hidden, "inputTokens", 7, "outputTokens", 7, "model", "secret-model");
        server.call(
                "cards.block", "id", server.create("Secret trouble", "boardId", "secret"), "reason", "A secret reason");
        subscription = server.call("notifications.subscribe", "boardId", "own", "cardId", hidden, "target", "secret")
                .at("/subscription/id")
                .asString();
        server.plain("sessions.create", "key", SESSION, "label", "Secret session")
                .ok();
        operator = server.call("keys.create", "name", "team", "scopes", "admin", "boards", "own")
                .get("token")
                .asString();
        agent = server.call("keys.create", "name", "bot", "agentId", "alpha", "boards", "own")
                .get("token")
                .asString();
    }

    /** Returns a value for a required parameter, aimed at the hidden board or at the key's own. */
    private Object valueFor(Operation operation, String name, boolean atHidden) {
        String about = operation.name();
        String card = atHidden ? hidden : child;
        return switch (name) {
            case "id" ->
                about.matches(".*(boards\\.|board_).*")
                        ? (atHidden ? "secret" : "own")
                        : about.matches(".*attachment(s.get|_read)")
                                ? attachment
                                : about.contains("notif") ? subscription : card;
            case "prefix", "childId" -> card;
            case "parentId" -> atHidden ? hidden : parent;
            case "ids", "cardIds" -> List.of(card);
            case "boardId" -> atHidden ? "secret" : "own";
            case "attachmentId" -> attachment;
            case "subscriptionId" -> subscription;
            case "key", "sessionKey" -> SESSION;
            case "ownerId", "agentId" -> "alpha";
            case "status" -> "ready";
            case "format" -> "csv";
            case "commits" -> List.of("a".repeat(40));
            case "cron" -> "@daily";
            case "card" -> map("title", "Text");
            case "text" -> about.endsWith("command") ? "list" : "Some text";
            case "position", "inputTokens", "outputTokens", "sequence", "slots", "size", "revision" -> 3;
            case "children" -> List.of(map("title", "Part"));
            case "patch", "payload" -> map("name", "Text");
            case "sessions" -> List.of(map("key", SESSION));
            case "ops" -> List.of();
            case "url" -> "ws://127.0.0.1:9";
            case "contentBase64", "data", "bundle" -> "VGV4dA==";
            case "decision" -> "granted";
            case "action" -> "read";
            case "title",
                    "name",
                    "body",
                    "message",
                    "question",
                    "answer",
                    "comment",
                    "reason",
                    "fileName",
                    "repository",
                    "columnId",
                    "ticket",
                    "bindingId",
                    "canvasId",
                    "widget_code",
                    "instance",
                    "instanceId",
                    "viewId",
                    "widget",
                    "runId",
                    "commit",
                    "tool" -> "text";
            default -> throw new AssertionError("This test does not know what to give " + about + " as " + name + ".");
        };
    }

    private String call(Operation operation, Map<String, Object> arguments) {
        Reply reply = AllOperations.DECLARED.isTool(operation.name())
                ? server.post(
                        "/tools/invoke",
                        agent,
                        JsonMapper.shared().writeValueAsString(map("tool", operation.name(), "args", arguments)))
                : server.post(
                        "/rpc/" + operation.name(),
                        operator,
                        JsonMapper.shared().writeValueAsString(arguments));
        assertThat(reply.status()).as(operation.name() + reply.text()).isLessThan(500);
        return reply.text();
    }

    @Test
    @Tag("slow")
    void noOperationShowsOrChangesAnythingOfAHiddenBoard() {

        try (Peer peer = Peer.open(server.url(), builder -> {})) {
            assertThat(peer.signIn(operator, "operator.admin")
                            .at("/payload/auth/boards/0")
                            .asString())
                    .isEqualTo("own");
            // Reads come first and deleting last, so that there is something to be seen.
            Stream.concat(AllOperations.DECLARED.methods().stream(), AllOperations.DECLARED.tools().stream())
                    .sorted(Comparator.comparing(
                                    (Operation operation) -> operation.name().endsWith("cards.delete"))
                            .thenComparing(operation -> !operation.readOnly()))
                    .forEach(this::probe);
            server.plain("board.widget.put", "sessionKey", SESSION, "name", "secret", "html", "<p>secret</p>")
                    .ok();
            peer.call("workboard.events.read", Map.of());
            assertThat(peer.events.toString())
                    .doesNotContainIgnoringCase("secret")
                    .doesNotContain(hidden);
        }
        assertThat(server.card(hidden).at("/metadata/claim/ownerId").asString()).isEqualTo("alpha");
        assertThat(server.call("events.read", "boardId", "secret", "limit", 1000)
                        .get("events")
                        .valueStream()
                        .filter(event -> event.at("/actor/key").asString("").matches("team|bot"))
                        .map(event -> event.get("type").asString()))
                .as("only the link to a deleted card of the key's own may go")
                .isSubsetOf("LinksRemoved");
        assertThat(server.get("/metrics", operator).status()).isEqualTo(400);
    }

    private void probe(Operation operation) {
        for (boolean atHidden : List.of(false, true)) {
            Map<String, Object> required = new HashMap<>();
            operation
                    .signature()
                    .required()
                    .forEach(param -> required.put(param.name(), valueFor(operation, param.name(), atHidden)));
            List<Map<String, Object>> extras = List.of(
                    map(),
                    map("boardId", atHidden ? "secret" : "own"),
                    map("atPosition", 12),
                    map("changes", true, "titles", true, "by", "card", "limit", 200, "includeArchived", true),
                    map("text", "s*", "idempotencyKey", "once"),
                    map("cardId", atHidden ? hidden : child));
            for (Map<String, Object> extra : extras) {
                Map<String, Object> arguments = new HashMap<>(extra);
                arguments
                        .keySet()
                        .retainAll(operation.signature().all().stream()
                                .map(Param::name)
                                .toList());
                arguments.putAll(required);
                String answer = call(operation, arguments);
                // An answer may repeat what it was asked.
                String unasked = Stream.concat(
                                arguments.values().stream().map(String::valueOf),
                                Stream.of(arguments.toString().contains(hidden) ? hidden : ""))
                        .filter(value -> value.contains("secret") || value.equals(hidden))
                        .reduce(answer, (text, value) -> text.replace(value, ""));

                assertThat(unasked.replace(SESSION, ""))
                        .as(operation.name() + arguments)
                        .doesNotContainIgnoringCase("secret")
                        .doesNotContain(hidden, deleted, movedAway);
            }
        }
    }

    @Test
    void aHiddenCardIsRefusedInTheSameWordsAsOneThatNeverWas() {
        String unknown = UUID.randomUUID().toString();
        for (String method : List.of(
                "cards.get",
                "cards.history",
                "cards.comments",
                "cards.explain",
                "cards.stop",
                "cards.delete",
                "cards.logs",
                "cards.diff",
                "cards.promote")) {
            for (String id : List.of(hidden, deleted, movedAway)) {
                assertThat(server.rpc(operator, method, "id", id).text().replace(id, unknown))
                        .isEqualTo(server.rpc(operator, method, "id", unknown).text());
            }
        }
    }

    @Test
    void theKeySeesAndCountsItsOwnAndAHiddenParentOnlyHoldsItsChild() {
        assertThat(each(server.call("cards.list").get("cards"), "/id")).contains(hidden);
        JsonNode list = server.rpc(operator, "cards.list").ok();
        assertThat(each(list.get("cards"), "/id")).containsExactlyInAnyOrder(parent, child);
        assertThat(each(list.get("boards"), "/id")).containsExactly("own");
        assertThat(list.findValues("targetCardId")).isEmpty();
        assertThat(server.rpc(operator, "cards.stats").ok().get("total").asInt())
                .isEqualTo(2);
        assertThat(server.rpc(operator, "usage.read")
                        .ok()
                        .at("/total/inputTokens")
                        .asInt())
                .isZero();
        assertThat(server.rpc(operator, "inbox.read").ok().get("total").asInt()).isZero();
        assertThat(each(server.rpc(operator, "cards.search", "text", "our").ok().get("cards"), "/id"))
                .hasSize(2);
        assertThat(server.rpc(operator, "cards.history", "id", child).ok().get("events"))
                .isNotEmpty();
        JsonNode hold = server.rpc(operator, "cards.explain", "id", child).ok().at("/holds/0");
        assertThat(hold.get("reason").asString()).isEqualTo("parent_not_done");
        assertThat(hold.has("cardId")).isFalse();
        assertThat(server.rpc(operator, "events.head")
                        .json()
                        .at("/error/details/reason")
                        .asString())
                .isEqualTo("limited_key");
        server.rpc(operator, "cards.update", "id", parent, "boardId", "default")
                .refused(Reason.LIMITED_KEY)
                .naming("own");

        server.call("cards.complete", "id", hidden);
        assertThat(server.tool(agent, "alpha", "claim_next")
                        .ok()
                        .at("/result/details/card/id")
                        .asString())
                .isEqualTo(child);
        server.tool(agent, "alpha", "complete", "id", child).ok();
        assertThat(server.card(child).get("status").asString()).isEqualTo("done");
    }

    @Test
    void aHiddenChildFollowsTheParentThatTheKeyCompletes() {
        server.call("boards.upsert", "id", "secret", "orchestration", map("autoPromote", true));
        server.rpc(operator, "cards.complete", "id", parent).ok();
        assertThat(server.call("cards.search", "text", "secret child")
                        .at("/cards/0/status")
                        .asString())
                .isEqualTo("ready");
    }

    @Test
    @Tag("slow")
    void anAnswerTooLargeToParseLosesTheIdsToo() {
        for (int number = 0; number < 30; number++) {
            String id = server.create("Large", "boardId", "own");
            server.call(
                    "cards.update",
                    "id",
                    id,
                    "metadata",
                    map(
                            "comments",
                            IntStream.range(0, 50)
                                    .mapToObj(each -> map(
                                            "id",
                                            "c" + each,
                                            "body",
                                            (hidden + "é€€€€€€€€€€€€").repeat(40),
                                            "createdAt",
                                            1))
                                    .toList()));
        }
        assertThat(server.rpc(operator, "cards.export").text())
                .hasSizeGreaterThan(1 << 20)
                .doesNotContain(hidden)
                .contains("(hidden)é€");
    }
}

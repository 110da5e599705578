package dev.workboard.server.testing;

import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Execution;
import dev.workboard.domain.card.Status;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Settings;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.access.Caller;
import dev.workboard.server.embedded.EmbeddedNode;
import dev.workboard.testkit.Postgres;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A seeded stream of calls, sensible and not, against a Workboard on a clock that it moves. */
public final class RandomWork implements AutoCloseable {
    public final AtomicLong now = new AtomicLong(1_800_000_000_000L);
    public final DataFolder folder;
    public final EmbeddedNode node;

    private final Random random;
    private final List<String> ids = new ArrayList<>(List.of("no-such-card"));
    private final List<String> subscriptions = new ArrayList<>(List.of("none"));

    public RandomWork(Path data, long seed) {
        random = new Random(seed);
        folder = new DataFolder(data, Postgres.ifChosenFor(data));
        node = new EmbeddedNode(folder, Settings.DEFAULTS, () -> Instant.ofEpochMilli(now.get()));
    }

    /** The payload, or null if the call was refused. */
    public JsonNode call(String method, Object... params) {
        try {
            return Json.MAPPER.readTree(Wire.write(node.catalog()
                    .call("workboard." + method, Caller.local(), Json.MAPPER.valueToTree(map(params)))
                    .join()));
        } catch (CompletionException e) {
            assertThat(e.getCause()).isInstanceOf(Refusal.class);
            return null;
        }
    }

    public JsonNode step() {
        now.addAndGet(pick(0, 0, 1, 1_000, 60_000, 400_000));
        JsonNode answer = anyCall(pick(
                ids.subList(Math.max(0, ids.size() - 10), ids.size()).toArray(String[]::new)));
        if (answer != null) {
            Stream.concat(
                            Stream.of(answer.path("card")),
                            answer.path("children").valueStream())
                    .map(card -> card.path("id").asString(""))
                    .filter(id -> !id.isEmpty() && !ids.contains(id))
                    .forEach(ids::add);
            if (answer.has("subscription")) {
                subscriptions.add(answer.at("/subscription/id").asString());
            }
        }
        return answer;
    }

    private JsonNode anyCall(String id) {
        String other = pick(ids.toArray(String[]::new));
        String agent = pick("alpha", "beta", "gamma");
        String board = pick("default", "ops");
        Status status = pick(Status.values());
        return switch (random.nextInt(27)) {
            case 0, 1, 2 ->
                call(
                        "cards.create",
                        "title",
                        "Card " + ids.size(),
                        "status",
                        status,
                        "boardId",
                        board,
                        "agentId",
                        pick(agent, null),
                        "maxRetries",
                        pick(1, null),
                        "maxRuntimeSeconds",
                        pick(120, null, null),
                        "parents",
                        pick(null, id),
                        "scheduledAt",
                        pick(null, null, now.get() + 500_000),
                        "idempotencyKey",
                        pick(null, null, "key " + random.nextInt(9)));
            case 3 -> call("cards.claimNext", "ownerId", agent, "boardId", pick(board, null));
            case 4, 5 -> call("cards.claim", "id", id, "ownerId", agent, "ttlSeconds", pick(60, 1800));
            case 6 -> call("cards.heartbeat", "id", id, "note", pick("working", null));
            case 7 -> call("cards.release", "id", id, "status", pick(status, null));
            case 8, 9 ->
                call("cards.complete", "id", id, "summary", "Done", "proof", pick(map("status", "passed"), null));
            case 10 -> call(pick("cards.block", "cards.protocolViolation", "cards.stop"), "id", id);
            case 11 -> call(pick("cards.unblock", "cards.reclaim", "cards.specify"), "id", id);
            case 12 -> call("cards.move", "id", id, "status", status, "position", pick(random.nextInt(5000), null));
            case 13, 14 ->
                call(
                        pick("cards.linkDependency", "cards.linkDependency", "cards.unlinkDependency"),
                        "parentId",
                        other,
                        "childId",
                        id);
            case 15 ->
                call(
                        "cards.decompose",
                        "id",
                        id,
                        "completeParent",
                        random.nextBoolean(),
                        "children",
                        List.of(map("title", "One"), map("title", pick("Two", "Two", " "))));
            case 16 -> call("cards.promote", "id", id, "force", random.nextBoolean());
            case 17 -> call("cards.reassign", "id", id, "agentId", agent);
            case 18 ->
                call(
                        "cards.update",
                        "id",
                        id,
                        "boardId",
                        board,
                        "scheduledAt",
                        pick(null, now.get() + 90_000),
                        "execution",
                        pick(null, map("runId", "run " + random.nextInt(3), "status", pick(Execution.State.values()))),
                        "metadata",
                        map("stale", pick(null, map("reason", "quiet"))));
            case 19 -> call("cards.bulk", "ids", List.of(id, other), "archived", random.nextInt(3) == 0);
            case 20 -> call("cards.delete", "id", other);
            case 21 -> call("cards.attachments.add", "id", id, "fileName", "f", "contentBase64", "aGk=");
            case 22 -> call("cards.link", "id", id, "targetCardId", other);
            case 23 ->
                call(
                        pick("boards.upsert", "boards.archive", "boards.delete"),
                        "id",
                        board,
                        "orchestration",
                        map("autoDecompose", random.nextBoolean()));
            case 24 ->
                call(
                        pick("notifications.subscribe", "notifications.advance"),
                        "boardId",
                        board,
                        "cardId",
                        pick(id, null),
                        "target",
                        "t",
                        "subscriptionId",
                        pick(subscriptions.toArray(String[]::new)));
            case 25 -> call("cards.diagnostics.refresh");
            default -> call("cards.dispatch", "boardId", pick(board, null));
        };
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    @Override
    public void close() {
        node.close();
    }
}

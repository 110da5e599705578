package dev.workboard.protocol.card;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.redaction.Redact;
import dev.workboard.protocol.CatalogFixture;
import dev.workboard.protocol.TestCatalog;
import dev.workboard.testkit.TestStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CatchingUpTest extends CatalogFixture {
    private JsonNode list(String token, Map<String, Object> filter, Object... more) {
        Map<String, Object> params = map(more);
        params.putAll(filter);
        return catalog.send(token, "workboard.cards.list", JsonMapper.shared().writeValueAsString(params))
                .ok();
    }

    private static Map<String, JsonNode> byId(JsonNode cards) {
        return cards.valueStream()
                .collect(Collectors.toMap(card -> card.get("id").asString(), card -> card));
    }

    @Test
    void deltasKeepACopyEqualToTheListWhateverHappens() {
        String limited = catalog.call("keys.create", "name", "team", "scopes", "read", "boards", "a")
                .get("token")
                .asString();
        List<Runnable> viewers = List.of(
                viewer(TOKEN, map()),
                viewer(limited, map()),
                viewer(TOKEN, map("boardId", "b")),
                viewer(TOKEN, map("boardId", "a", "status", "todo,ready", "archived", false)),
                viewer(TOKEN, map("text", "odd")));
        Random random = new Random(7);
        List<String> ids = new ArrayList<>();
        for (int step = 0; step < 120; step++) {
            String board = random.nextBoolean() ? "a" : "b";
            String id = ids.isEmpty() ? null : ids.get(random.nextInt(ids.size()));
            switch (id == null ? 0 : random.nextInt(7)) {
                case 0, 1 -> ids.add(catalog.create("New", "boardId", board));
                case 2 -> catalog.call("cards.update", "id", id, "patch", map("boardId", board));
                case 3 -> catalog.call("cards.update", "id", id, "patch", map("title", step % 2 == 0 ? "Even" : "Odd"));
                case 4 -> catalog.call("cards.move", "id", id, "status", random.nextBoolean() ? "ready" : "done");
                case 5 -> catalog.call("cards.archive", "id", id, "archived", random.nextBoolean());
                default -> catalog.call("cards.delete", "id", ids.remove(ids.indexOf(id)));
            }
            viewers.stream().filter(viewer -> random.nextInt(3) == 0).forEach(Runnable::run);
        }
    }

    @Test
    void aDeltaFromMemoryIsTheOneThatTheViewsGive() {
        String moved = catalog.create("Moved", "boardId", "a");
        String deleted = catalog.create("Deleted", "boardId", "a");
        JsonNode revision = list(TOKEN, map("boardId", "a")).get("revision");
        String edited = catalog.create("Edited", "boardId", "a");
        catalog.create("New", "boardId", "a");
        catalog.call("cards.update", "id", moved, "patch", map("boardId", "b"));
        catalog.call("cards.delete", "id", deleted);
        catalog.call("cards.comment", "id", edited, "body", "Later.");
        catalog.call("keys.create", "name", "unlisted", "scopes", "read");

        JsonNode fromMemory = list(TOKEN, map("boardId", "a"), "delta", true, "sinceRevision", revision);

        assertThat(each(fromMemory.get("changed"), "/title")).containsExactly("New", "Edited");
        assertThat(fromMemory)
                .isEqualTo(
                        list(TOKEN, map("boardId", "a", "archived", false), "delta", true, "sinceRevision", revision));
    }

    @Test
    void aDeltaNeverBringsRedactedTextBack() {
        JsonNode revision = list(TOKEN, map()).get("revision");
        catalog.call("cards.comment", "id", catalog.create("Leaky"), "body", "hunter2");
        catalog.node
                .writer
                .send(new Redact(catalog.node.log.committed(), "A password"), TestStore.OPERATOR)
                .join();

        assertThat(list(TOKEN, map(), "delta", true, "sinceRevision", revision).toString())
                .contains("Leaky")
                .doesNotContain("hunter2");
    }

    /** Each run catches up, and compares its copy with a whole list. */
    private Runnable viewer(String token, Map<String, Object> filter) {
        AtomicReference<JsonNode> last = new AtomicReference<>(list(token, filter));
        Map<String, JsonNode> copy = new HashMap<>();
        return () -> {
            last.set(list(
                    token, filter, "delta", true, "sinceRevision", last.get().get("revision")));
            last.get().path("removed").forEach(id -> copy.remove(id.asString()));
            if (last.get().has("cards")) {
                assertThat(token)
                        .as("only a limited key is told in full, of a card that it has lost")
                        .isNotEqualTo(TOKEN);
                copy.clear();
            }
            copy.putAll(byId(last.get().get(last.get().has("cards") ? "cards" : "changed")));
            assertThat(copy).isEqualTo(byId(list(token, filter).get("cards")));
        };
    }

    @Test
    void aRevisionOfAnotherStartOrBoardGetsTheWholeList() {
        catalog.create("Kept");
        JsonNode revision = list(TOKEN, map()).get("revision");
        assertThat(list(TOKEN, map("boardId", "default"), "delta", true, "sinceRevision", revision)
                        .get("cards"))
                .hasSize(1);

        catalog.close();
        catalog = new TestCatalog(folder);
        assertThat(list(TOKEN, map(), "delta", true, "sinceRevision", revision).get("cards"))
                .hasSize(1);
    }

    @Test
    void pagesFollowEachOtherAndCountAllThatIsSelected() {
        for (int number = 0; number < 6; number++) {
            catalog.create(
                    "Card " + number,
                    "status",
                    number < 4 ? "done" : "todo",
                    "priority",
                    number % 2 == 0 ? "high" : "low",
                    "agentId",
                    number == 0 ? "alpha" : null);
        }
        JsonNode first = list(TOKEN, map("status", "done", "limit", 2));
        JsonNode second = list(TOKEN, map("status", "done", "limit", 2), "cursor", first.get("nextCursor"));

        assertThat(each(first.get("cards"), "/title")).containsExactly("Card 0", "Card 1");
        assertThat(each(second.get("cards"), "/title")).containsExactly("Card 2", "Card 3");
        assertThat(second.get("total").asInt()).isEqualTo(4);
        assertThat(second.has("nextCursor")).isFalse();
        assertThat(list(TOKEN, map("priority", "high", "unassigned", true, "text", "car*", "limit", 1))
                        .get("total")
                        .asInt())
                .isEqualTo(2);
    }
}

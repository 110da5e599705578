package dev.workboard.cli;

import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A load whose every call can be looked for afterwards: agents create a card, and decompose it into three in one call. */
final class Epics {
    interface Agents extends AutoCloseable {
        @Override
        void close();
    }

    private final Set<String> created = ConcurrentHashMap.newKeySet();
    private final Set<String> decomposed = ConcurrentHashMap.newKeySet();

    Agents workOn(Program server) {
        AtomicBoolean wanted = new AtomicBoolean(true);
        List<Thread> agents = Stream.generate(() -> new Thread(() -> {
                    while (wanted.get()) {
                        work(server);
                    }
                }))
                .limit(6)
                .toList();
        agents.forEach(Thread::start);
        return () -> {
            wanted.set(false);
            await().until(() -> agents.stream().noneMatch(Thread::isAlive));
        };
    }

    private void work(Program server) {
        try {
            String id = server.call("cards.create", "{\"title\":\"Epic\"}")
                    .at("/card/id")
                    .asString();
            created.add(id);
            server.call(
                    "cards.decompose",
                    "{\"id\":\"" + id + "\",\"children\":[{\"title\":\"a\"},{\"title\":\"b\"},{\"title\":\"c\"}]}");
            decomposed.add(id);
        } catch (IOException | InterruptedException unacknowledged) {
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        }
    }

    void awaitMore(int count) {
        int enough = decomposed.size() + count;
        await().until(() -> decomposed.size() >= enough);
    }

    void assertWholeIn(JsonNode list) {
        List<JsonNode> cards = list.get("cards").valueStream().toList();
        Map<String, Long> children = cards.stream()
                .collect(Collectors.groupingBy(
                        card -> card.at("/metadata/automation/createdByCardId").asString(""), Collectors.counting()));
        Set<String> ids = cards.stream().map(card -> card.get("id").asString()).collect(Collectors.toSet());
        assertThat(created).allMatch(ids::contains);
        assertThat(decomposed).allMatch(children::containsKey);
        assertThat(cards)
                .filteredOn(card -> card.get("title").asString().equals("Epic"))
                .allSatisfy(epic -> {
                    long expected = epic.get("status").asString().equals("done") ? 3 : 0;
                    assertThat(children.getOrDefault(epic.get("id").asString(), 0L))
                            .isEqualTo(expected);
                    assertThat(epic.at("/metadata/links").size()).isEqualTo(expected);
                });
    }
}

package dev.workboard.web;

import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.Peer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class LargeBoardTest extends BrowserTest {
    @Test
    void doneCardsAreLoadedAsTheyAreScrolledToOrSearchedForAndChangesComeAsDeltas() {
        try (Peer peer = server.connect("operator.write")) {
            IntStream.range(0, 130)
                    .mapToObj(i -> peer.start(
                            "workboard.cards.create", map("title", "Old " + i, "status", "done", "position", i)))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        String open = server.create("Open");
        List<String> received = new CopyOnWriteArrayList<>();
        open("/workboard/default");
        expectText(".lights", "Live");
        page.onWebSocket(socket -> socket.onFrameReceived(frame -> received.add(frame.text())));
        page.reload();
        expect(lane("done").locator(".count")).hasText("130");
        assertThat(received).anyMatch(frame -> frame.contains("Old 129")).noneMatch(frame -> frame.contains("Old 0"));

        received.clear();
        server.call("cards.update", "id", open, "patch", map("title", "Renamed"));
        expectLane("todo", "Renamed");
        assertThat(received).noneMatch(frame -> frame.contains("Old 129"));

        page.locator("input[type=search]").fill("old 129");
        expectLane("done", "Old 129");
        page.locator("input[type=search]").fill("");
        expect(lane("done").locator(".count")).hasText("130");

        await().pollInSameThread().until(() -> {
            lane("done").locator("ul").evaluate("list => list.scrollTop = list.scrollHeight");
            return tile("Old 0").count() == 1;
        });
        server.call("cards.move", "id", open, "status", "done");
        expect(lane("done").locator(".count")).hasText("131");
    }
}

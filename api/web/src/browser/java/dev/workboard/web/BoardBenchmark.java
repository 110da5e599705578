package dev.workboard.web;

import static dev.workboard.testkit.JsonValues.map;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import dev.workboard.domain.card.Status;
import dev.workboard.server.testing.Peer;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How fast a board of 100,000 cards, 2,000 of them open, is shown, and how evenly it draws during a drag. Run with {@code -Dtest=BoardBenchmark}. */
class BoardBenchmark extends BrowserTest {
    private static final int CARDS = 100_000;
    private static final int AT_ONCE = 500;

    @Test
    void openAndDrag() {
        try (Peer peer = server.connect("operator.write")) {
            for (int first = 0; first < CARDS; first += AT_ONCE) {
                IntStream.range(first, first + AT_ONCE)
                        .mapToObj(i -> peer.start(
                                "workboard.cards.create",
                                map(
                                        "title",
                                        "Card " + i + " of a large and busy board",
                                        "status",
                                        i % 50 == 0 ? Status.values()[i / 50 % 8].toString() : "done",
                                        "labels",
                                        "area-" + i % 20,
                                        "agentId",
                                        "agent-" + i % 30,
                                        "notes",
                                        "Some notes. ".repeat(20))))
                        .toList()
                        .forEach(CompletableFuture::join);
            }
        }
        server.call("cards.stats"); // waits for the views
        for (int run = 1; run <= 5; run++) {
            Optional.ofNullable(page).ifPresent(Page::close);
            open("/workboard/default"); // with an empty browser cache each time
            Object shownAt = page.evaluate(
                    "new Promise(function look(done) { requestAnimationFrame(() => document.querySelector('.tile') ? setTimeout(() => done(Math.round(performance.now()))) : look(done)); })");
            System.out.println("open " + run + ": " + shownAt + " ms from navigation to painted tiles");
        }
        Locator dragged = lane("todo").locator(".tile").first();
        String title = dragged.locator("a").textContent();
        dragged.hover();
        page.evaluate(
                "window.frames_ = []; (function note(time) { frames_.push(time); requestAnimationFrame(note); })(performance.now()); 0");
        page.mouse().down();
        page.mouse().move(1500, 600, new Mouse.MoveOptions().setSteps(120));
        page.mouse().up();
        expect(lane("done")).containsText(title);
        System.out.println(
                "frames while dragging and dropping, in ms: "
                        + page.evaluate(
                                "const gaps = frames_.slice(2).map((time, i) => Math.round(time - frames_[i + 1])).sort((a, b) => a - b); ({frames: gaps.length, median: gaps[gaps.length >> 1], p95: gaps[Math.floor(gaps.length * 0.95)], longest: gaps.at(-1)})"));
    }
}

package dev.workboard.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SandboxTest extends WidgetTest {
    /** A widget that tries each thing as soon as it loads, and reports how that went in one notice. */
    private static String trying(String attempts) {
        return """
<script>(async () => {
  const outcomes = [];
  for (const [name, attempt] of Object.entries({%s})) {
    try { outcomes.push(name + "=" + await attempt()); } catch { outcomes.push(name + "=refused"); }
  }
  openclaw.state.emit(outcomes.join(" "));
})()</script>""".formatted(attempts);
    }

    private void expectReport(String outcomes) {
        soon(() -> assertThat(inbox()).anyMatch(notice -> notice.contains('"' + outcomes + '"')));
    }

    @Test
    void aWidgetCannotReadThePageItsTokenOrAnyStorage() {
        pin(
                "spy",
                trying(
                        "page: () => top.document.title, token: () => top.localStorage.length, address: () => top.location.href, proxy: () => parent.document.title, "
                                + "own: () => localStorage.length, cookie: () => document.cookie, database: () => indexedDB.open('x'), away: () => (top.location = 'about:blank'), origin: () => origin"));
        openDashboard();
        expectReport(
                "page=refused token=refused address=refused proxy=refused own=refused cookie=refused database=refused away=refused origin=null");
    }

    @Test
    void aWidgetReachesOnlyTheOriginsThatItWasGranted() throws IOException {
        Queue<String> requests = new ConcurrentLinkedQueue<>();
        HttpServer other = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        other.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI().toString());
            exchange.getResponseHeaders().add("Access-Control-Allow-Origin", "*");
            exchange.sendResponseHeaders(204, -1);
        });
        other.start();
        try {
            String url = "http://127.0.0.1:" + other.getAddress().getPort();
            // The widget waits before its granted request, since a new frame is not intercepted from its first moment.
            pin("net", trying("""
fetch: () => fetch('URL/fetch', {mode: 'no-cors'}), image: () => Object.assign(new Image(), {src: 'URL/image'}).decode(), script: () => import('URL/script'),
granted: async () => (await new Promise((go) => setTimeout(go, 1500)).then(() => fetch('https://granted.test/'))).text(),
 leave: () => void setTimeout(() => (location = 'URL/leave'), 300)""".replace("URL", url)), "netOrigins", List.of("https://granted.test"));
            openDashboard();
            page.route(
                    "https://granted.test/",
                    route -> route.fulfill(new com.microsoft.playwright.Route.FulfillOptions()
                            .setBody("yes")
                            .setHeaders(Map.of("Access-Control-Allow-Origin", "*"))));
            expect(widget("net")).containsText("Exchange data with https://granted.test");
            button("Allow").click();
            page.waitForCondition(() -> errors.stream().anyMatch(error -> error.contains("frame-src")));
            expectReport("fetch=refused image=refused script=refused granted=yes leave=undefined");
            page.context().close(); // the browser may report a refusal more than once, and late
            assertThat(requests).isEmpty();
            assertThat(errors).allMatch(error -> error.contains("Content Security Policy"));
            errors.clear();
        } finally {
            other.stop(0);
        }
    }

    @Test
    void aWidgetCannotUseAnUngrantedBindingAStaleTicketOrAnothers() {
        pin("rich", "<p>rich</p>", "tools", List.of("workboard.stats"));
        server.plain("board.widget.grant", "sessionKey", HOME, "name", "rich", "decision", "granted")
                .ok();
        String stale = stored("/widgets/0/viewTicket").asString();
        pin("rich", "<p>richer</p>", "tools", List.of("workboard.stats"));
        String anothers = stored("/widgets/0/viewTicket").asString();
        // It takes over the bridge's own port, and even acknowledges the ticket that it has stolen.
        pin("poor", """
<script>
  let port;
  const post = MessagePort.prototype.postMessage;
  MessagePort.prototype.postMessage = function (...all) { port = this; return post.apply(this, all); };
  const using = (ticket) => new Promise((resolve, reject) => {
    port.addEventListener('message', ({data}) => data.id === ticket.slice(-9) && (data.ok ? resolve('read') : reject()));
    port.postMessage({type: 'openclaw:widget-host-init-ack', ticket});
    port.postMessage({type: 'openclaw:widget-bridge-request', id: ticket.slice(-9), method: 'data.read', params: {bindingId: 'workboard.stats', ticket}, ticket});
  });
  openclaw.data.read('workboard.stats').then(() => 'read', () => 'refused').then(async (own) => {
    const others = await Promise.allSettled([using('%s'), using('%s')]);
    document.body.append(own + ' ' + others.map(({status}) => status).join(' '));
  });
</script>""".formatted(stale, anothers));
        openDashboard();
        expect(inside("poor").locator("body")).containsText("refused rejected rejected");
        assertThat(server.plain("board.data.read", "ticket", stale, "bindingId", "workboard.stats")
                        .message())
                .contains("ticket is not valid");
        assertThat(server.plain("board.data.read", "ticket", anothers, "bindingId", "workboard.stats")
                        .status())
                .isEqualTo(200);
    }

    @Test
    void aPromptNeedsAClickInTheWidgetAndWithoutAGrantAConfirmation() {
        String button = "<button onclick=\"openclaw.prompt.send('By hand')\">Go</button>";
        pin(
                "eager",
                button
                        + trying(
                                "prompt: () => (window.focus(), document.querySelector('button').focus(), openclaw.prompt.send('By itself'))"),
                "prompt",
                true);
        pin("plain", button);
        openDashboard();
        button("Allow").click(); // so the page around it has just had a click
        expectReport("prompt=false");
        inside("eager").getByText("Go").click();
        soon(() -> assertThat(inbox()).containsOnlyOnce("By hand").doesNotContain("By itself"));

        inside("plain").getByText("Go").click();
        expectText("dialog", "wants to say this in your name");
        assertThat(inbox()).containsOnlyOnce("By hand");
        button("Send").click();
        soon(() -> assertThat(inbox()).endsWith("By hand", "By hand"));
    }

    @Test
    void aGrantedWidgetShowsLiveCardsUntilItAsksForMore() {
        String live =
                "<p></p><script>setInterval(() => openclaw.data.read('workboard.cards.list').then(({cards}) => (document.querySelector('p').textContent = cards.map((card) => card.title)), () => {}), 600)</script>";
        server.create("First");
        pin("live", live, "tools", List.of("workboard.cards.list"));
        openDashboard();
        expect(widget("live")).containsText("Read all cards");
        expect(page.locator("iframe")).hasCount(0);
        expectAccessible();
        button("Allow").click();
        expect(inside("live").locator("p")).hasText("First");
        server.create("Second");
        expect(inside("live").locator("p")).hasText("First,Second");

        pin("live", live, "tools", List.of("workboard.cards.list", "workboard.dispatch"));
        expect(widget("live")).containsText("Start workers");
        expect(page.locator("iframe")).hasCount(0);
        button("Reject").click();
        expect(widget("live")).containsText("was not allowed");
    }
}

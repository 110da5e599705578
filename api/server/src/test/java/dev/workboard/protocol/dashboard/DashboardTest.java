package dev.workboard.protocol.dashboard;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.workboard.dashboards.ContentSecurityPolicy;
import dev.workboard.domain.Refusal.Reason;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.access.Scope;
import dev.workboard.protocol.AllOperations;
import dev.workboard.protocol.param.Signature;
import dev.workboard.server.testing.ServerTest;
import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the contract scenarios leave out. */
@Tag("both-databases")
class DashboardTest extends ServerTest {
    private static final String HOME = "agent:main:main";

    private JsonNode show(String html, String... tools) {
        return server.plainTool(
                        TOKEN,
                        "show_widget",
                        "title",
                        "W",
                        "widget_code",
                        html,
                        "pin",
                        true,
                        "capabilities",
                        map("tools", tools))
                .ok()
                .at("/result/details");
    }

    private void grant() {
        server.plain("board.widget.grant", "sessionKey", HOME, "name", "w", "decision", "granted")
                .ok();
    }

    private JsonNode widget(String session) {
        return server.plain("board.get", "sessionKey", session).ok().at("/widgets/0");
    }

    @Test
    void historyNamesWhoApprovedWhichBytesAndReturnsThemAfterTheSessionIsGone() {
        show("<p>é one</p>", "prompt");
        grant();
        show("<p>two</p>", "prompt");
        server.plain("sessions.delete", "key", HOME).ok();
        JsonNode events = server.plain("board.history", "sessionKey", HOME).ok().get("events");
        assertThat(each(events, "/type"))
                .containsExactly("TabCreated", "WidgetPut", "WidgetGranted", "WidgetPut", "DashboardDeleted");
        JsonNode granted = events.get(2);
        assertThat(Stream.of("/actor/id", "/data/capabilities/tools/0", "/data/sha256")
                        .map(field -> granted.at(field).asString()))
                .containsExactly("gateway-owner", "prompt", Sha256.hex("<p>é one</p>".getBytes(UTF_8)));
        assertThat(server.plain("board.widget.source", "sessionKey", HOME, "position", granted.get("position"))
                        .ok()
                        .get("html")
                        .asString())
                .isEqualTo("<p>é one</p>");
        assertThat(server.plain("board.widget.source", "sessionKey", "other", "position", granted.get("position"))
                        .status())
                .isEqualTo(400);
    }

    @Test
    void aSettingAsksAgainWheneverTheBytesChange() {
        server.close();
        server = new TestServer(folder, Map.of("WORKBOARD_DASHBOARDS_ASK_ON_CHANGE", "true"));
        show("one", "prompt");
        grant();
        assertThat(Stream.of("one", "two")
                        .map(html -> show(html, "prompt").get("capabilityState").asString()))
                .containsExactly("granted", "pending");
    }

    @Test
    void anAgentKeyReachesOnlyItsOwnSessionsAndDecidesNothing() {
        String key = server.call("keys.create", "name", "a", "agentId", "Alpha")
                .get("token")
                .asString();
        assertThat(server.plainTool(
                                key,
                                "dashboard",
                                "action",
                                "tab_create",
                                "tabId",
                                "t",
                                "title",
                                "T",
                                "sessionKey",
                                "chat")
                        .ok()
                        .at("/result/details/sessionKey")
                        .asString())
                .isEqualTo("agent:alpha:chat");
        assertThat(List.of(
                        server.plainTool(key, "dashboard", "action", "read", "sessionKey", HOME),
                        server.plainTool(key, "session_inbox", "sessionKey", HOME),
                        server.post(
                                "/tools/invoke",
                                key,
                                "{\"tool\":\"show_widget\",\"sessionKey\":\"agent:MAIN:main\",\"args\":{\"title\":\"t\",\"widget_code\":\"x\"}}"),
                        server.post("/rpc/board.widget.grant", key, "{}")))
                .allMatch(reply -> reply.status() == 403);
    }

    @Test
    void theConversationShowsOnlyTheWidgetsThatWereNotPinnedAtOnce() {
        show("pinned");
        server.plainTool(TOKEN, "show_widget", "title", "Loose", "widget_code", "x")
                .ok();

        assertThat(each(server.plain("chat.history", "sessionKey", HOME).ok().get("widgets"), "/title"))
                .containsExactly("Loose");
    }

    @Test
    @Tag("sqlite")
    void aTicketEndsWithItsTimeAndWithTheServer() {
        show("x");
        String frame = widget(HOME).get("frameUrl").asString();
        server.skewMs.set(Duration.ofMinutes(19).toMillis());
        assertThat(server.get(frame, null).status()).isEqualTo(200);
        server.skewMs.set(Duration.ofMinutes(21).toMillis());
        assertThat(server.get(frame, null).status()).isEqualTo(401);
        server.close();
        server = new TestServer(folder);
        assertThat(server.get(frame, null).status()).isEqualTo(401);
    }

    @Test
    void anySessionKeyHasAWorkingFrameAndAnyTitleStaysText() {
        String key = "agent:main:a/b c%2f?#;+\\é";
        server.plainTool(
                        TOKEN,
                        "show_widget",
                        "sessionKey",
                        key,
                        "title",
                        "</title><script>",
                        "widget_code",
                        "<p>here</p>",
                        "pin",
                        true)
                .ok();
        assertThat(server.get(widget(key).get("frameUrl").asString(), null).text())
                .contains("<p>here</p>", "&lt;/title&gt;&lt;script&gt;");
    }

    @Test
    void theSandboxPortServesOnlyTheSandboxAndOnlyUnderAPolicyOfOrigins() {
        show("x");
        JsonNode widget = widget(HOME);
        String forged = ContentSecurityPolicy.SANDBOX_PATH + "?csp="
                + Base64.getUrlEncoder()
                        .encodeToString("{\"connectDomains\":[\"*\"],\"resourceDomains\":[]}".getBytes(UTF_8));
        assertThat(Stream.of(
                                widget.get("sandboxUrl").asString(),
                                forged,
                                ContentSecurityPolicy.SANDBOX_PATH,
                                "/workboard",
                                "/healthz",
                                widget.get("frameUrl").asString())
                        .map(path -> TestServer.HTTP
                                .sendAsync(
                                        HttpRequest.newBuilder(URI.create(
                                                        "http://127.0.0.1:" + widget.get("sandboxPort") + path))
                                                .build(),
                                        HttpResponse.BodyHandlers.discarding())
                                .join()
                                .statusCode()))
                .containsExactly(200, 400, 400, 404, 404, 404);
    }

    @Test
    void theInboxGivesEachMessageOnceAndKeepsEveryPromptButOnlyTheLatestNotices() {
        show("x");
        server.plain("sessions.prompt", "sessionKey", HOME, "text", "Hello").ok();
        IntStream.range(0, 25)
                .forEach(i -> server.plain("board.event", "sessionKey", HOME, "widget", "w", "payload", i)
                        .ok());
        server.close();
        server = new TestServer(folder);
        assertThat(each(server.plainTool(TOKEN, "session_inbox").ok().at("/result/details/messages"), "/text"))
                .hasSize(21)
                .startsWith("Hello", "[dashboard] 5 on widget w");
        assertThat(server.plainTool(TOKEN, "session_inbox").ok().at("/result/details/messages"))
                .isEmpty();
    }

    @Test
    @Tag("sqlite")
    void aWidgetInTheConversationNeedsATokenAndARedactionErasesEveryCopy() throws IOException {
        String canvas = show("<p>hunter2-secret</p>").at("/view/url").asString();
        assertThat(server.get(canvas, null).status()).isEqualTo(401);
        assertThat(server.get(canvas, TOKEN).text()).contains("hunter2-secret");
        server.call("events.redact", "position", 2, "reason", "A password.");
        assertThat(server.get(widget(HOME).get("frameUrl").asString(), null).text())
                .contains("was redacted");
        server.close();
        assertThat(new String(Files.readAllBytes(server.folder.log()), UTF_8)).doesNotContain("hunter2-secret");
    }

    @Test
    void aJobSaysThatItNeedsAGateway() {
        show("x", "cron.trigger:nightly");
        grant();
        server.plain(
                        "board.action",
                        "ticket",
                        widget(HOME).get("viewTicket"),
                        "action",
                        "cron.trigger",
                        "jobId",
                        "nightly")
                .refused(Reason.NOT_LINKED);
    }

    @Test
    void aBindingThatWritesFailsTheCheckAtStart() {
        for (WidgetPermissions.Permission wrong : List.of(
                new WidgetPermissions.Permission("x", Scope.READ, "workboard.cards.delete", Signature.NONE, ""),
                new WidgetPermissions.Permission("x", Scope.WRITE, "workboard.keys.create", Signature.NONE, ""))) {
            assertThatThrownBy(() -> WidgetPermissions.check(List.of(wrong), AllOperations.DECLARED.methods()))
                    .isInstanceOf(IllegalStateException.class);
        }
    }
}

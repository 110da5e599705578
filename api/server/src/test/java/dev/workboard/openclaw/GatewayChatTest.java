package dev.workboard.openclaw;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import dev.workboard.server.testing.LinkedTest;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class GatewayChatTest extends LinkedTest {
    private static final String KEY = "agent:alpha:chat";

    private String ticket(String tool) {
        server.plainTool(
                        TOKEN,
                        "show_widget",
                        "sessionKey",
                        KEY,
                        "title",
                        "W",
                        "widget_code",
                        "x",
                        "pin",
                        true,
                        "capabilities",
                        map("tools", List.of(tool)))
                .ok();
        server.plain("board.widget.grant", "sessionKey", KEY, "name", "w", "decision", "granted")
                .ok();
        return server.plain("board.get", "sessionKey", KEY)
                .ok()
                .at("/widgets/0/viewTicket")
                .asString();
    }

    @Test
    void noticesPromptsAndJobsGoToTheGatewayAndWhileItIsDownToTheInbox() {
        String ticket = ticket("cron.trigger:nightly");
        server.plain("board.event", "ticket", ticket, "payload", 1).ok();
        server.plain("sessions.prompt", "sessionKey", KEY, "text", "Hello").ok();
        server.plain("board.action", "ticket", ticket, "action", "cron.trigger", "jobId", "nightly")
                .ok();
        assertThat(List.of(
                        gateway.calls("system-event").get(0).get("text"),
                        gateway.calls("chat.send").get(0).get("message"),
                        gateway.calls("cron.run").get(0).get("id")))
                .extracting(JsonNode::asString)
                .containsExactly("[dashboard] 1 on widget w", "Hello", "nightly");
        server.plain("sessions.prompt", "sessionKey", KEY, "text", " /config set x")
                .refused(Reason.INVALID_PARAMETER)
                .about("text");

        gateway.goDown();
        awaitLink("down");
        assertThat(server.plain("sessions.prompt", "sessionKey", KEY, "text", "Later")
                        .ok()
                        .get("deliveredTo")
                        .asString())
                .isEqualTo("inbox");
    }

    @Test
    void theTranscriptPassesThroughUnlessTheSessionIsPrivateAndAResetKeepsTheDashboard() {
        ticket("prompt");
        gateway.answers.put(
                "chat.history",
                params -> map(
                        "messages",
                        List.of(
                                map("role", "user", "content", "Hi"),
                                map("role", "toolResult", "content", "noise"),
                                map(
                                        "role",
                                        "assistant",
                                        "content",
                                        List.of(map("type", "toolCall"), map("type", "text", "text", "Hello"))))));
        gateway.play("done", KEY);
        assertThat(each(server.plain("chat.history", "sessionKey", KEY).ok().get("transcript"), "/text"))
                .containsExactly("Hi", "Hello");
        server.plain("sessions.reset", "key", KEY).ok();
        assertThat(gateway.calls("sessions.reset")).hasSize(1);
        assertThat(server.plain("board.get", "sessionKey", KEY).ok().get("widgets"))
                .hasSize(1);

        gateway.play("draft", KEY);
        assertThat(List.of(
                        server.plain("chat.history", "sessionKey", KEY),
                        server.plain("sessions.prompt", "sessionKey", KEY, "text", "Hi")))
                .allSatisfy(reply -> reply.refused(Reason.SESSION_PRIVATE));
    }
}

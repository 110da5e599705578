package dev.workboard.protocol.notification;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.ServerTest;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OthersSubscriptionTest extends ServerTest {
    @Test
    void anAgentKeyTakesNothingFromAnOperatorsSubscriptionAndIsToldWhy() {
        String key = server.call("keys.create", "name", "beta", "agentId", "beta")
                .get("token")
                .asString();
        String id = server.call("notifications.subscribe", "target", "pager")
                .at("/subscription/id")
                .asString();
        server.call("cards.block", "id", server.create("A"));

        JsonNode answer = server.tool(key, "beta", "notify_advance", "subscriptionId", id)
                .ok()
                .at("/result/details");

        assertThat(answer.get("events")).isEmpty();
        assertThat(answer.get("reason").asString()).isEqualTo("not_permitted");
        assertThat(server.call("notifications.advance", "subscriptionId", id).get("events"))
                .hasSize(1);
    }
}

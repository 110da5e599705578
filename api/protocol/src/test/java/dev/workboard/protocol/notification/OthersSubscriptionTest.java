package dev.workboard.protocol.notification;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.protocol.CatalogFixture;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OthersSubscriptionTest extends CatalogFixture {
    @Test
    void anAgentKeyTakesNothingFromAnOperatorsSubscriptionAndIsToldWhy() {
        String key = catalog.call("keys.create", "name", "beta", "agentId", "beta")
                .get("token")
                .asString();
        String id = catalog.call("notifications.subscribe", "target", "pager")
                .at("/subscription/id")
                .asString();
        catalog.call("cards.block", "id", catalog.create("A"));

        JsonNode answer = catalog.tool(key, "beta", "notify_advance", "subscriptionId", id)
                .ok();

        assertThat(answer.get("events")).isEmpty();
        assertThat(answer.get("reason").asString()).isEqualTo("not_permitted");
        assertThat(catalog.call("notifications.advance", "subscriptionId", id).get("events"))
                .hasSize(1);
    }
}

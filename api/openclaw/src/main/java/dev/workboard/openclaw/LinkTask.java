package dev.workboard.openclaw;

import tools.jackson.databind.JsonNode;

/** A part of the link's work. All three methods run on the link's one thread, and may block it on a call. */
interface LinkTask {
    /** After each connect, which has forgotten all subscriptions. */
    void connected(GatewayConnection gateway);

    default void event(GatewayConnection gateway, String name, JsonNode payload) {}

    /** Every second while connected. */
    default void tick(GatewayConnection gateway) {}
}

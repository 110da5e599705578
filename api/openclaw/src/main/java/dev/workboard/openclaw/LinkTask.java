package dev.workboard.openclaw;

import tools.jackson.databind.JsonNode;

/** A part of the link's work. All three methods run on the link's one thread, and may block it on a call. */
interface LinkTask {
    /** Called after each sign-in. A new connection has no subscriptions, so a task makes its own again here. */
    void connected(GatewayConnection gateway);

    default void event(GatewayConnection gateway, String name, JsonNode payload) {}

    /** Called every second while the link is connected. */
    default void tick(GatewayConnection gateway) {}
}

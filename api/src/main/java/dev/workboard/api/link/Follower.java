package dev.workboard.api.link;

import tools.jackson.databind.JsonNode;

/** A part of the link's work. All three methods run on the link's one thread, and may block it on a call. */
interface Follower {
    /** After each connect, which has forgotten all subscriptions. */
    void connected(Connection gateway);

    default void event(Connection gateway, String name, JsonNode payload) {}

    /** Every second while connected. */
    default void tick(Connection gateway) {}
}

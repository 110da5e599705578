package dev.workboard.domain.session;

/** A widget that an agent has shown in a conversation. It has no grants, and no place on the dashboard until it is pinned. */
public record Canvas(String id, String sessionKey, String title, long at) {}

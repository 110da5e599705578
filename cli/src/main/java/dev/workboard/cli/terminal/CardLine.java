package dev.workboard.cli.terminal;

import tools.jackson.databind.JsonNode;

/** Formats a card, or the short row that a tool gives for it, as the one line that OpenClaw prints. */
public final class CardLine {
    private CardLine() {}

    public static String of(JsonNode card) {
        String agent = card.has("agentId") ? " " + card.path("agentId").asString() : "";
        return Terminal.oneLine(String.join(
                "  ",
                shortId(card.path("id").asString()),
                pad(card.path("status").asString(), 8),
                pad(card.path("priority").asString(), 6),
                card.path("metadata")
                                .path("automation")
                                .path("boardId")
                                .asString(card.path("boardId").asString("default"))
                        + agent,
                card.path("title").asString() + (archived(card) ? " (archived)" : "")));
    }

    /** A failure's notification is cut short, so the comment that it begins is preferred. */
    public static String whyBlocked(JsonNode card) {
        long movedAt = card.path("events")
                .valueStream()
                .filter(event -> event.path("toStatus").asString("").equals("blocked")
                        && !event.path("fromStatus").asString("").equals("blocked"))
                .mapToLong(event -> event.path("at").asLong())
                .max()
                .orElse(0);
        return card.at("/metadata/notifications")
                .valueStream()
                .filter(news -> news.path("kind").asString().equals("failed")
                        && news.path("createdAt").asLong() >= movedAt)
                .reduce((earlier, later) -> later)
                .map(news -> card.at("/metadata/comments")
                        .valueStream()
                        .filter(comment -> comment.path("createdAt").equals(news.path("createdAt")))
                        .reduce((earlier, later) -> later)
                        .map(comment -> comment.path("body").asString())
                        .orElse(news.path("message").asString()))
                .orElse("it was moved there, with no reason given.");
    }

    public static boolean archived(JsonNode card) {
        return card.path("metadata").has("archivedAt") || card.has("archivedAt");
    }

    public static String shortId(String id) {
        return id.substring(0, Math.min(8, id.length()));
    }

    static String pad(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }
}

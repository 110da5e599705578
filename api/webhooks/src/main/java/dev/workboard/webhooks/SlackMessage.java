package dev.workboard.webhooks;

import dev.workboard.domain.Text;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Words a message for Slack. Users' text stands only in plain blocks, in which Slack makes no mention and no link of it. */
final class SlackMessage {
    /** Slack takes 3,000 characters in a block, and escaping can make one character five. */
    private static final int LONGEST_DETAIL = 400;

    private SlackMessage() {}

    static Object of(WebhookMessage message) {
        WebhookMessage.Data card = message.data();
        String headline = switch (message.type()) {
                    case "card.created" -> "New card";
                    case "card.moved" -> "Moved to " + card.status();
                    case "card.question" -> "Question";
                    case "card.review" -> "Awaits review";
                    case "card.blocked" -> "Blocked";
                    case "card.done" -> "Done";
                    case "budget.spent" -> "Budget spent";
                    case "agent.paused" -> "Agent paused";
                    default -> "Test";
                }
                + ": " + card.title();
        String detail = Stream.of(card.question(), card.reason(), card.summary())
                .filter(Objects::nonNull)
                .findFirst()
                .map(text -> "\n" + Text.cut(text, LONGEST_DETAIL))
                .orElse("");
        return Map.of(
                "text",
                escape(headline),
                "mrkdwn",
                false,
                "parse",
                "none",
                "unfurl_links",
                false,
                "blocks",
                List.of(
                        Map.of(
                                "type",
                                "section",
                                "text",
                                Map.of("type", "plain_text", "emoji", false, "text", escape(headline + detail))),
                        Map.of(
                                "type",
                                "context",
                                "elements",
                                List.of(Map.of(
                                        "type",
                                        "mrkdwn",
                                        "verbatim",
                                        true,
                                        "text",
                                        "<" + escape(card.url()) + "|Open the card>")))));
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}

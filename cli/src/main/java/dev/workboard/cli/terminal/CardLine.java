package dev.workboard.cli.terminal;

import dev.workboard.client.CardSummary;
import dev.workboard.client.PlainText;

/** Formats a card, or the short row that a tool gives for it, as the one line that OpenClaw prints. */
public final class CardLine {
    private CardLine() {}

    public static String of(CardSummary card) {
        return PlainText.oneLine(String.join(
                "  ",
                PlainText.shortId(card.id()),
                pad(card.status(), 8),
                pad(card.priority(), 6),
                card.board() + (card.agentId() == null ? "" : " " + card.agentId()),
                card.title() + (card.archived() ? " (archived)" : "")));
    }

    static String pad(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }
}

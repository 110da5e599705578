package dev.workboard.delivery.gate;

import dev.workboard.domain.card.Card;

/** Writes the message of a card's commit. */
final class CommitMessage {
    private static final String TRAILER = "Workboard-Card";

    private CommitMessage() {}

    /** The title becomes one line in which nothing can pass for the trailer. */
    static String of(Card card) {
        String subject = card.title()
                .replaceAll("[\\p{Cc}\\s]+", " ")
                .replaceAll("(?i)(" + TRAILER + ")\\s*:", "$1")
                .strip();
        return (subject.matches("(#|---).*|") ? "Card: " + subject : subject) + "\n\n" + TRAILER + ": " + card.id()
                + "\n";
    }
}

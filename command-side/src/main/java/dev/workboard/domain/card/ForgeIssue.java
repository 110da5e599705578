package dev.workboard.domain.card;

/** The issue that a card came from. It is {@code watched} while it is open and has its label. */
public record ForgeIssue(String repository, long number, String url, boolean watched) {}

package dev.workboard.domain.card;

/** Why work on a card has failed: as data for programs, and as a sentence for people. */
public record CardFailure(FailureCause cause, String reason) {}

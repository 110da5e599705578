package dev.workboard.log;

import dev.workboard.domain.DomainEvent;

/** An event, read back from its row. */
public record Entry(Envelope envelope, DomainEvent event) {}

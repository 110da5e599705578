package dev.workboard.domain.access;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Retained;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What can happen to an access key. Neither the key nor its hash is in the log. */
public sealed interface KeyEvent extends DomainEvent {
    record KeyIssued(@Retained @Nullable String agentId, List<Scope> scopes) implements KeyEvent {}

    record KeyRevoked() implements KeyEvent {}
}

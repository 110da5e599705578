package dev.workboard.domain.access;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Retained;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What can happen to an access key. Neither the key nor its hash is in the log. */
public sealed interface KeyEvent extends DomainEvent {
    record KeyIssued(@Retained @Nullable String agentId, List<Scope> scopes) implements KeyEvent {}

    /** It follows {@link KeyIssued} as an event of its own, so that a program which cannot enforce the limit refuses the log. */
    record KeyLimitedToBoards(@Retained List<String> boards) implements KeyEvent {}

    /** Makes the key that the same write issues a runner's, for these agents. */
    record RunnerAdmitted(@Retained List<String> agents) implements KeyEvent {}

    /** Lets the runners of the key that the same write issues run checks, whose results the gate then believes. */
    record RunnerAdmittedToChecks() implements KeyEvent {}

    /** Makes the key that the same write issues a person's session: they are the actor of all that it does, until it expires. */
    record PersonSignedIn(@Retained String person, long expiresAt) implements KeyEvent {}

    record KeyRevoked() implements KeyEvent {}
}

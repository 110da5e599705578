package dev.workboard.openclaw.front;

import dev.workboard.domain.Actor;
import dev.workboard.domain.access.Scope;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** Workboard's own methods, which the proxy offers to the clients that the Gateway has admitted. */
public interface LocalMethods {
    /** A client, with the scopes that the Gateway has granted it. */
    record Client(Actor actor, Set<Scope> scopes) {}

    CompletableFuture<?> call(String method, Client client, JsonNode params);

    /** Has the listener run whenever cards or boards have changed. */
    void onChange(Runnable listener);

    /** Returns the name of this server's start, within which revisions can be compared. */
    String epoch();
}

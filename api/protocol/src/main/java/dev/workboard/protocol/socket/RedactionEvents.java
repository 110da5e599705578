package dev.workboard.protocol.socket;

import dev.workboard.domain.redaction.EventRedacted;
import dev.workboard.node.cluster.Broadcaster;
import dev.workboard.node.reaction.Reaction;
import dev.workboard.projection.Views;
import java.util.Map;
import org.axonframework.eventhandling.EventHandler;
import org.axonframework.messaging.annotation.MetaDataValue;

/** Tells clients that text has been erased, once reads no longer give it, so that they drop what they hold. */
public final class RedactionEvents {
    private final Views views;
    private final Broadcaster broadcaster;

    public RedactionEvents(Views views, Broadcaster broadcaster) {
        this.views = views;
        this.broadcaster = broadcaster;
    }

    @EventHandler
    @SuppressWarnings(
            "FutureReturnValueIgnored") // it fails only when the server stops, and clients then read all again
    void on(EventRedacted event, @MetaDataValue(Reaction.POSITION) Long position) {
        views.reached(position)
                .thenRunAsync(() -> broadcaster.announceHere(Broadcaster.REDACTED, Map.of("position", position)));
    }
}

package dev.workboard.domain.redaction;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Retained;
import dev.workboard.domain.StreamType;
import java.util.List;

/**
 * An earlier event has lost its free text.
 *
 * @param stream that event's
 * @param payloadSha256 of what its payload is now, so that the chain covers that too
 * @param blobs those that were deleted with it
 */
public record EventRedacted(
        long position,
        @Retained String stream,
        @Retained String reason,
        @Retained String payloadSha256,
        @Retained List<String> blobs)
        implements DomainEvent {
    /** A stream for each redacted position. Its state is its one event. */
    public static final StreamType<EventRedacted, EventRedacted> STREAM = new StreamType<>(
            "redaction", EventRedacted.class, EventRedacted.class, (id, before, write, at) -> write.get(0));
}

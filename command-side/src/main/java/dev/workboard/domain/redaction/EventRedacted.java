package dev.workboard.domain.redaction;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Retained;
import dev.workboard.domain.StreamType;
import java.util.List;

/**
 * An earlier event has lost its free text, or a secret in it.
 *
 * @param stream the stream of the redacted event
 * @param payloadSha256 the SHA-256 of that event's new payload, which brings it under the hash chain
 * @param blobs the SHA-256 of each blob that was deleted with the text
 */
public record EventRedacted(
        long position,
        @Retained String stream,
        @Retained String reason,
        @Retained String payloadSha256,
        @Retained List<String> blobs)
        implements DomainEvent {
    /** A stream for each redacted position. Its state is its latest event. */
    public static final StreamType<EventRedacted, EventRedacted> STREAM = new StreamType<>(
            "redaction", EventRedacted.class, EventRedacted.class, (id, before, write, at) -> write.get(0));
}

package dev.workboard.node.wire;

import java.io.ByteArrayOutputStream;
import java.util.Optional;
import org.eclipse.jetty.websocket.core.Frame;
import tools.jackson.databind.JsonNode;

/** Puts a message together from its frames, and keeps no more of it than a limit. */
public final class MessageAssembler {
    /** An oversized message is cut off at the limit. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Message(byte[] bytes, boolean oversized) {

        public String id() {
            JsonNode id = Wire.idOf(bytes);
            return id == null || id.asString().isEmpty() ? NO_ID : id.asString();
        }
    }

    private static final String NO_ID = "invalid";

    private ByteArrayOutputStream kept = new ByteArrayOutputStream(0);
    private boolean skipping;
    private volatile int held;
    private volatile long movedAt;

    /**
     * Returns the size of an unfinished message if none of it has arrived since the given {@link System#nanoTime()},
     * and otherwise 0.
     */
    public long stalledSince(long moment) {
        return movedAt - moment < 0 ? held : 0;
    }

    /**
     * Adds a frame, and returns the message if the frame ends it or takes it over the limit. The rest of an oversized
     * message is skipped.
     */
    public Optional<Message> add(Frame frame, int limit) {
        if (skipping) {
            skipping = !frame.isFin();
            return Optional.empty();
        }
        boolean oversized = kept.size() + frame.getPayloadLength() > limit;
        if (frame.hasPayload()) {
            byte[] part = new byte[Math.min(frame.getPayloadLength(), limit - kept.size())];
            frame.getPayload().duplicate().get(part);
            kept.writeBytes(part);
        }
        held = 0;
        if (!frame.isFin() && !oversized) {
            movedAt = System.nanoTime();
            held = kept.size();
            return Optional.empty();
        }
        skipping = !frame.isFin();
        Message message = new Message(kept.toByteArray(), oversized);
        kept = new ByteArrayOutputStream(0);
        return Optional.of(message);
    }
}

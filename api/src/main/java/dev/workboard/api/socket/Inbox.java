package dev.workboard.api.socket;

import dev.workboard.domain.Json;
import java.io.ByteArrayOutputStream;
import java.util.Optional;
import org.eclipse.jetty.websocket.core.Frame;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Puts a message together from its frames, and keeps no more of it than a limit. */
final class Inbox {
    /** An oversized message is cut off at the limit. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Message(byte[] bytes, boolean oversized) {

        /** The request's id, as far as the message can be read, so that even a broken request gets its refusal. */
        String id() {
            try (JsonParser json = Json.MAPPER.createParser(bytes)) {
                json.nextToken();
                for (String name = json.nextName(); name != null; name = json.nextName()) {
                    if (json.nextToken() == JsonToken.VALUE_STRING
                            && name.equals("id")
                            && !json.getString().isEmpty()) {
                        return json.getString();
                    }
                    json.skipChildren();
                }
                return NO_ID;
            } catch (JacksonException e) {
                return NO_ID;
            }
        }
    }

    private static final String NO_ID = "invalid";

    private ByteArrayOutputStream kept = new ByteArrayOutputStream(0);
    private boolean skipping;

    /** Returns a message when this frame ends it, or takes it over the limit; the rest of that one is skipped. */
    Optional<Message> add(Frame frame, int limit) {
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
        if (!frame.isFin() && !oversized) {
            return Optional.empty();
        }
        skipping = !frame.isFin();
        Message message = new Message(kept.toByteArray(), oversized);
        kept = new ByteArrayOutputStream(0);
        return Optional.of(message);
    }
}

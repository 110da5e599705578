package dev.workboard.openclaw.front;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.json.JsonMapper;

/**
 * The fields that say where a message goes, read without building the rest of it. A field that is absent is the empty
 * string.
 */
record MessageHeader(String type, String id, String method, String event) {
    private static final Set<String> FIELDS = Set.of("type", "id", "method", "event");

    /**
     * Reads the header. The result is empty unless the message is one JSON object in which none of these fields is
     * repeated, since the Gateway might pick the other value.
     */
    static Optional<MessageHeader> of(byte[] message) {
        Map<String, String> found = new HashMap<>();
        try (JsonParser json = JsonMapper.shared().createParser(message)) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                return Optional.empty();
            }
            for (String name = json.nextName(); name != null; name = json.nextName()) {
                boolean text = json.nextToken() == JsonToken.VALUE_STRING;
                if (FIELDS.contains(name) && found.put(name, text ? json.getString() : "") != null) {
                    return Optional.empty();
                }
                json.skipChildren();
            }
            return json.nextToken() != null
                    ? Optional.empty()
                    : Optional.of(new MessageHeader(
                            found.getOrDefault("type", ""),
                            found.getOrDefault("id", ""),
                            found.getOrDefault("method", ""),
                            found.getOrDefault("event", "")));
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }

    boolean isRequest() {
        return type.equals("req") && !id.isEmpty();
    }

    boolean isEvent(String name) {
        return type.equals("event") && event.equals(name);
    }
}

package dev.workboard.client;

import tools.jackson.databind.JsonNode;

/** An answer exactly as it came. It is read as its record only on demand, so printing it as JSON costs nothing and loses nothing. */
public record Reply<T>(Rpc<T> rpc, JsonNode json) {
    public static <T> Reply<T> of(JsonNode json, Class<T> type) {
        return new Reply<>(Rpc.of("", type), json);
    }

    public T value() {
        return rpc.read(json);
    }
}

package dev.workboard.protocol.testing;

import static dev.workboard.testkit.JsonValues.map;

import java.util.Arrays;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Calls the protocol's methods, whatever carries them. Params are given as names and values in turn. */
public abstract class TestClient {
    public static final String TOKEN = "owner-test-token";

    /** Calls a method by its full name, with its params as JSON text. */
    public abstract Reply send(String token, String method, String params);

    /** Calls {@code workboard.<method>}. */
    public final Reply rpc(String token, String method, Object... params) {
        return send(token, "workboard." + method, JsonMapper.shared().writeValueAsString(map(params)));
    }

    /** Calls {@code workboard.<method>} as the owner, and expects success. */
    public final JsonNode call(String method, Object... params) {
        return rpc(TOKEN, method, params).ok();
    }

    /** Calls a method of the Gateway protocol, which has no prefix, as the owner. */
    public final Reply plain(String method, Object... params) {
        return send(TOKEN, method, JsonMapper.shared().writeValueAsString(map(params)));
    }

    public final String create(String title, Object... params) {
        return call(
                        "cards.create",
                        Stream.concat(Stream.of("title", title), Arrays.stream(params))
                                .toArray())
                .at("/card/id")
                .asString();
    }

    public final JsonNode card(String id) {
        return call("cards.runs", "id", id).get("card");
    }
}

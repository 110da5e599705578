package dev.workboard.protocol.mcp;

import dev.workboard.domain.Json;
import dev.workboard.domain.Text;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.catalog.Operations;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Turns away malformed messages before the SDK sees them, with a JSON-RPC error that names the cause. The SDK would
 * answer them with a stack trace over HTTP, and stop reading over stdio.
 */
public final class JsonRpc {
    private static final int PARSE_ERROR = -32700;
    private static final int INVALID_REQUEST = -32600;
    private static final int INVALID_PARAMS = -32602;
    private static final int INTERNAL_ERROR = -32603;
    private static final int UNSUPPORTED_REVISION = -32022;
    private static final int LARGEST_BATCH = 20;

    private JsonRpc() {}

    /** Returns the JSON-RPC error to answer with, or nothing if the message may be passed on to the SDK. */
    public static Optional<byte[]> fault(byte[] bytes, Operations operations) {
        if (bytes.length > Wire.MAX_REQUEST_BYTES) {
            return refuse(
                    Wire.idOf(bytes),
                    INVALID_REQUEST,
                    Failure.tooLarge(Wire.MAX_REQUEST_BYTES).message());
        }
        JsonNode message;
        try {
            message = Wire.read(bytes);
        } catch (Failure.Rejection broken) {
            return refuse(Wire.idOf(bytes), PARSE_ERROR, Failure.of(broken).message());
        }
        if (!message.isArray() || message.isEmpty()) {
            return faultOf(message, operations);
        }
        // Revision 2025-03-26 lets a client send several messages as one list.
        return message.size() > LARGEST_BATCH
                ? refuse(null, INVALID_REQUEST, "A batch holds at most " + LARGEST_BATCH + " messages.")
                : message.valueStream()
                        .flatMap(each -> faultOf(each, operations).stream())
                        .findFirst();
    }

    private static Optional<byte[]> faultOf(JsonNode message, Operations operations) {
        JsonNode id = message.path("id");
        boolean usableId = id.isString() || (id.isIntegralNumber() && id.canConvertToLong());
        boolean answer =
                usableId && (message.has("result") || message.path("error").isObject());
        if (!message.path("jsonrpc").stringValue("").equals("2.0")
                || (message.has("id") && !usableId)
                || !(answer || message.path("method").isString())) {
            return refuse(
                    usableId ? id : null,
                    INVALID_REQUEST,
                    "A message is one JSON object with jsonrpc \"2.0\", a method, and a text or a whole number as its id.");
        }
        return whyBadParams(message.path("method").stringValue(""), message.path("params"), operations)
                .flatMap(why -> refuse(usableId ? id : null, INVALID_PARAMS, why));
    }

    private static Optional<String> whyBadParams(String method, JsonNode params, Operations operations) {
        if (method.equals("initialize")
                && !(params.path("protocolVersion").isString()
                        && params.path("capabilities").isObject()
                        && params.path("clientInfo").isObject())) {
            return Optional.of("initialize needs protocolVersion, capabilities and clientInfo.");
        }
        if (!method.equals("tools/call")) {
            return Optional.empty();
        }
        String tool = params.path("name").stringValue("");
        if (!operations.isTool(tool)) {
            return Optional.of("There is no tool named \"" + Text.cut(tool, 100) + "\". tools/list names them.");
        }
        return Stream.of("arguments", "_meta")
                .filter(name -> params.hasNonNull(name) && !params.get(name).isObject())
                .findFirst()
                .map(name -> name + " must be an object.");
    }

    private static Optional<byte[]> refuse(@Nullable JsonNode id, int code, String message) {
        return Optional.of(Json.MAPPER.writeValueAsBytes(error(id, code, message)));
    }

    static byte[] unsupportedRevision(@Nullable JsonNode id, String requested, List<String> supported) {
        JsonNode answer = error(
                id,
                UNSUPPORTED_REVISION,
                "Unsupported protocol version " + requested + ". This server speaks " + String.join(", ", supported)
                        + ".");
        answer.withObject("/error/data")
                .put("requested", requested)
                .set("supported", Json.MAPPER.valueToTree(supported));
        return Json.MAPPER.writeValueAsBytes(answer);
    }

    /** Explains what the SDK has thrown, which is nearly always that it could not read the params. */
    static JsonNode failure(JsonNode id, Throwable thrown) {
        return thrown instanceof IllegalArgumentException || thrown instanceof JacksonException
                ? error(id, INVALID_PARAMS, "The params do not have the shape that this method takes.")
                : error(id, INTERNAL_ERROR, Failure.of(thrown).message());
    }

    static JsonNode error(@Nullable JsonNode id, int code, String message) {
        ObjectNode answer = Json.MAPPER.createObjectNode().put("jsonrpc", "2.0").set("id", id);
        answer.putObject("error").put("code", code).put("message", message);
        return answer;
    }
}

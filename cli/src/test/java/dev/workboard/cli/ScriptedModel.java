package dev.workboard.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A stand-in for a language model, which plays a worker. Given a prompt with {@code Card id:} and {@code Claim token:}
 * lines, it sends a heartbeat, completes the card and ends its turn. A marker in the card's title changes that: after the
 * heartbeat {@code [quit]} ends the turn, {@code [block]} blocks the card and {@code [hang]} never answers; {@code [fail]}
 * answers HTTP 400 at once, which the Gateway does not retry.
 */
final class ScriptedModel implements AutoCloseable {
    private static final JsonMapper JSON = JsonMapper.shared();
    private static final String CLAIM_TOKEN = "(?m)^Claim token: (\\S+)";

    /** The body of every request so far. */
    final List<JsonNode> requests = new CopyOnWriteArrayList<>();

    private final HttpServer server;

    ScriptedModel() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/v1/chat/completions", this::answer);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    private void answer(HttpExchange exchange) throws IOException {
        JsonNode request = JSON.readTree(exchange.getRequestBody().readAllBytes());
        requests.add(request);
        String prompt = "";
        int callsMade = 0;
        // The Gateway adds user messages of its own, so the prompt need not be the last one.
        for (JsonNode message : request.path("messages")) {
            String role = message.path("role").asString("");
            if (role.equals("user") && !find(CLAIM_TOKEN, textOf(message)).isEmpty()) {
                prompt = textOf(message);
                callsMade = 0;
            } else if (role.equals("assistant") && message.path("tool_calls").isEmpty()) {
                prompt = ""; // that turn is over
            } else if (role.equals("tool")) {
                callsMade++;
            }
        }
        play(exchange, request, prompt, callsMade);
    }

    private static void play(HttpExchange exchange, JsonNode request, String prompt, int callsMade) throws IOException {
        String marker =
                find("\\[(quit|block|fail|hang)]", prompt.substring(0, Math.max(0, prompt.indexOf("Card id: "))));
        if (marker.equals("fail")) {
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(400, 0);
            exchange.getResponseBody()
                    .write(JSON.writeValueAsBytes(
                            Map.of("error", Map.of("type", "invalid_request_error", "message", "scripted failure"))));
            exchange.close();
            return;
        }
        Reply reply = new Reply(exchange, request, prompt, UUID.randomUUID().toString());
        reply.begin();
        if (prompt.isEmpty()) {
            reply.say("Noted.");
        } else if (callsMade == 0) {
            reply.use("workboard_heartbeat", Map.of("note", "Working."));
        } else if (marker.equals("quit") || callsMade > 1) {
            reply.say("That is all from me.");
        } else if (marker.equals("block")) {
            reply.use("workboard_block", Map.of("reason", "Scripted blocker."));
        } else if (!marker.equals("hang")) {
            reply.use(
                    "workboard_complete",
                    Map.of("summary", "Scripted work done.", "proof", Map.of("status", "passed", "label", "script")));
        }
    }

    /** A streamed chat completion. It stays open until it says something or uses a tool. */
    private record Reply(HttpExchange exchange, JsonNode request, String prompt, String id) {
        void begin() throws IOException {
            exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
            exchange.sendResponseHeaders(200, 0);
            chunk(Map.of("index", 0, "delta", Map.of("role", "assistant")));
        }

        void say(String text) throws IOException {
            end(Map.of("content", text), "stop");
        }

        /** Spells the tool as the prompt does, and goes through the Gateway's {@code tool_call} if it is not offered itself. */
        void use(String tool, Map<String, Object> more) throws IOException {
            String name = find("([\\w-]*" + tool + ")", prompt + " " + tool);
            Map<String, Object> args = new HashMap<>(more);
            args.put("id", find("(?m)^Card id: (\\S+)", prompt));
            args.put("token", find(CLAIM_TOKEN, prompt));
            boolean offered = request.path("tools")
                    .valueStream()
                    .anyMatch(known -> known.at("/function/name").asString("").equals(name));
            Map<String, String> function = Map.of(
                    "name",
                    offered ? name : "tool_call",
                    "arguments",
                    JSON.writeValueAsString(offered ? args : Map.of("id", name, "args", args)));
            end(
                    Map.of(
                            "tool_calls",
                            List.of(Map.of(
                                    "index",
                                    0,
                                    "id",
                                    "call_" + id.substring(0, 8),
                                    "type",
                                    "function",
                                    "function",
                                    function))),
                    "tool_calls");
        }

        private void end(Map<String, Object> delta, String reason) throws IOException {
            chunk(Map.of("index", 0, "delta", delta));
            chunk(Map.of("index", 0, "delta", Map.of(), "finish_reason", reason));
            data("[DONE]");
            exchange.close();
        }

        private void chunk(Map<String, Object> choice) throws IOException {
            data(JSON.writeValueAsString(Map.of(
                    "id",
                    id,
                    "object",
                    "chat.completion.chunk",
                    "model",
                    request.path("model").asString(""),
                    "choices",
                    List.of(choice))));
        }

        private void data(String text) throws IOException {
            exchange.getResponseBody().write(("data: " + text + "\n\n").getBytes(UTF_8));
            exchange.getResponseBody().flush();
        }
    }

    private static String textOf(JsonNode message) {
        JsonNode content = message.path("content");
        return content.isString()
                ? content.asString()
                : content.valueStream()
                        .map(part -> part.path("text").asString(""))
                        .collect(joining("\n"));
    }

    /** The first group of the first match, or nothing. */
    private static String find(String pattern, String text) {
        Matcher match = Pattern.compile(pattern).matcher(text);
        return match.find() ? match.group(1) : "";
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

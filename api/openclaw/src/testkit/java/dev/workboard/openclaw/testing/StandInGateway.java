package dev.workboard.openclaw.testing;

import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Sha256;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import org.eclipse.jetty.http.pathmap.PathSpec;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.CoreSession;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.FrameHandler;
import org.eclipse.jetty.websocket.core.OpCode;
import org.eclipse.jetty.websocket.core.server.WebSocketUpgradeHandler;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Plays an OpenClaw Gateway with frames that were recorded from release 2026.9.6, into which it puts the key, run id
 * and time. It checks the device's signature as the real one does.
 */
public final class StandInGateway implements AutoCloseable {
    public static final String SHARED_TOKEN = "gateway-shared-token";
    private static final JsonMapper JSON = JsonMapper.shared();

    public final Queue<JsonNode> requests = new ConcurrentLinkedQueue<>();
    public final Map<String, JsonNode> rows = new ConcurrentSkipListMap<>();

    /** Answers that a test adds, by method. */
    public final Map<String, Function<JsonNode, Object>> answers = new ConcurrentHashMap<>();

    public final Map<String, String> refusals = new ConcurrentHashMap<>();
    public volatile boolean approved = true;
    public volatile boolean reachable = true;
    public volatile int tickMs = 30_000;
    public volatile List<String> grantable = List.of("operator.read", "operator.write", "operator.admin");

    private final String recording;
    private final Server jetty = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    private final Set<CoreSession> sockets = ConcurrentHashMap.newKeySet();
    private final Map<String, String> runs = new ConcurrentHashMap<>();

    public StandInGateway() throws Exception {
        recording = Files.readString(Path.of("../openclaw/src/testkit/resources/gateway-frames.json"));
        WebSocketUpgradeHandler upgrades = new WebSocketUpgradeHandler();
        upgrades.addMapping(PathSpec.from(""), (request, response, callback) -> {
            if (!reachable) {
                response.setStatus(503);
                callback.succeeded();
                return null;
            }
            return new Socket();
        });
        jetty.setHandler(upgrades);
        jetty.start();
    }

    public String url() {
        return "ws://127.0.0.1:" + jetty.getURI().getPort();
    }

    public JsonNode recorded(String name, String key) {
        return JSON.readTree(recording
                        .replace("$KEY", key)
                        .replace("$RUN", runs.getOrDefault(key, "run"))
                        .replace("1111111111111", Long.toString(System.currentTimeMillis())))
                .get(name);
    }

    /** Replays {@code started}, {@code done}, {@code failed}, {@code killed}, {@code draft} or {@code incognito}. */
    public synchronized void play(String name, String key) {
        for (JsonNode change : recorded(name, key)) {
            rows.put(key, change.get("session"));
            emit("sessions.changed", change);
        }
    }

    public void emit(String event, Object payload) {
        sockets.forEach(socket -> send(socket, map("type", "event", "event", event, "payload", payload)));
    }

    public void goDown() {
        reachable = false;
        sockets.forEach(CoreSession::abort);
        sockets.clear();
    }

    /** The params of the requests so far. */
    public List<JsonNode> calls(String method) {
        return requests.stream()
                .filter(request -> request.get("method").asString().equals(method))
                .map(request -> request.get("params"))
                .toList();
    }

    private static void send(CoreSession socket, Object frame) {
        socket.sendFrame(new Frame(OpCode.TEXT, JSON.writeValueAsString(frame)), Callback.NOOP, false);
    }

    private synchronized Object answer(String method, JsonNode params) {
        String key = params.path("sessionKey").asString(params.path("key").asString(""));
        switch (method) {
            case "connect" -> {
                ObjectNode hello = (ObjectNode) recorded("hello", key);
                hello.withObject("/policy").put("tickIntervalMs", tickMs);
                hello.withObject("/auth")
                        .put("deviceToken", "issued-" + params.at("/device/id").asString())
                        .putPOJO(
                                "scopes",
                                each(params.get("scopes"), "").stream()
                                        .filter(grantable::contains)
                                        .toList());
                return hello;
            }
            case "agent" -> {
                runs.put(key, params.get("idempotencyKey").asString());
                play("started", key);
            }
            case "sessions.abort" -> play("killed", key);
            case "sessions.subscribe" -> {
                return map("subscribed", true, "list", answer("sessions.list", params));
            }
            case "sessions.list" -> {
                List<JsonNode> found = rows.values().stream()
                        .filter(row -> row.get("key")
                                .asString()
                                .contains(params.path("search").asString("")))
                        .toList();
                int from = params.path("offset").asInt(0);
                int to = Math.min(found.size(), from + params.get("limit").asInt());
                return map("sessions", found.subList(from, to), "hasMore", to < found.size(), "nextOffset", to);
            }
            case "sessions.describe" -> {
                return map("session", rows.get(key));
            }
            default -> {}
        }
        return answers.containsKey(method)
                ? answers.get(method).apply(params)
                : requireNonNullElse(recorded(method, key), map("ok", true));
    }

    private Object whyNotAdmitted(JsonNode params, String nonce) throws GeneralSecurityException {
        JsonNode device = params.get("device");
        byte[] publicKey = Base64.getUrlDecoder().decode(device.get("publicKey").asString());
        String id = Sha256.hex(publicKey);
        String token =
                params.at("/auth/token").asString(params.at("/auth/deviceToken").asString(""));
        Signature signature = Signature.getInstance("Ed25519");
        signature.initVerify(KeyFactory.getInstance("Ed25519")
                .generatePublic(new X509EncodedKeySpec(HexFormat.of()
                        .parseHex("302a300506032b6570032100" + HexFormat.of().formatHex(publicKey)))));
        signature.update("v3|%s|gateway-client|backend|operator|%s|7|%s|%s|linux|"
                .formatted(id, String.join(",", each(params.get("scopes"), "")), token, nonce)
                .getBytes(UTF_8));
        if (!signature.verify(
                        Base64.getUrlDecoder().decode(device.get("signature").asString()))
                || !token.equals(params.get("auth").has("token") ? SHARED_TOKEN : "issued-" + id)) {
            return map("code", "INVALID_REQUEST", "message", "unauthorized");
        }
        return approved
                ? null
                : map(
                        "code",
                        "NOT_PAIRED",
                        "message",
                        "pairing required",
                        "details",
                        map("code", "PAIRING_REQUIRED", "reason", "not-paired", "requestId", "request-1"));
    }

    private final class Socket implements FrameHandler {
        private final String nonce = UUID.randomUUID().toString();
        private final ByteArrayOutputStream message = new ByteArrayOutputStream();
        private CoreSession socket;

        @Override
        public void onOpen(CoreSession opened, Callback callback) {
            socket = opened;
            callback.succeeded();
            send(socket, map("type", "event", "event", "connect.challenge", "payload", map("nonce", nonce, "ts", 7)));
            socket.demand();
        }

        @Override
        public void onFrame(Frame frame, Callback callback) {
            try {
                if (frame.isDataFrame()) {
                    message.writeBytes(org.eclipse.jetty.util.BufferUtil.toArray(frame.getPayload()));
                    if (frame.isFin()) {
                        receive(JSON.readTree(message.toByteArray()));
                        message.reset();
                    }
                }
                callback.succeeded();
                socket.demand();
            } catch (GeneralSecurityException e) {
                callback.failed(e);
            }
        }

        private void receive(JsonNode request) throws GeneralSecurityException {
            String method = request.get("method").asString();
            Object error = method.equals("connect")
                    ? whyNotAdmitted(request.get("params"), nonce)
                    : refusals.containsKey(method)
                            ? map("code", "INVALID_REQUEST", "message", refusals.get(method))
                            : null;
            if (method.equals("sessions.subscribe")) {
                sockets.add(socket);
            }
            Object payload = error == null ? answer(method, request.get("params")) : null;
            requests.add(request);
            send(
                    socket,
                    map(
                            "type",
                            "res",
                            "id",
                            request.get("id"),
                            "ok",
                            error == null,
                            "payload",
                            payload,
                            "error",
                            error));
        }

        @Override
        public void onError(Throwable cause, Callback callback) {
            callback.succeeded();
        }

        @Override
        public void onClosed(CloseStatus status, Callback callback) {
            sockets.remove(socket);
            callback.succeeded();
        }
    }

    @Override
    public void close() {
        org.eclipse.jetty.util.component.LifeCycle.stop(jetty);
    }
}

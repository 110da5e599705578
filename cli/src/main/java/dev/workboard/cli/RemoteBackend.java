package dev.workboard.cli;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.protocol.access.Secret;
import dev.workboard.protocol.http.Routes;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Sends calls to a server. {@code HttpURLConnection} starts much faster than {@code HttpClient}. */
record RemoteBackend(String url, String token, Terms terms) implements Backend {

    /**
     * How to call.
     *
     * @param scopes fewer than the token has, if that is wanted
     */
    record Terms(@Nullable String scopes, int timeoutMs) {
        static final Terms DEFAULT = new Terms(null, 120_000);
    }

    @Override
    public boolean toolsOnly() {
        return token.startsWith(Secret.AGENT_PREFIX);
    }

    @Override
    public JsonNode call(String method, JsonNode params) {
        return toolsOnly()
                ? invoke(ClientCommand.params().put("tool", AgentCalls.toolFor(method)), params)
                : post("/rpc/" + method, params);
    }

    @Override
    public JsonNode useTool(String tool, @Nullable String agentId, JsonNode args) {
        return invoke(
                ClientCommand.params().put("tool", tool).put("agentId", agentId).put("brief", true), args);
    }

    private JsonNode invoke(ObjectNode envelope, JsonNode args) {
        return post("/tools/invoke", envelope.set("args", args)).path("result").path("details");
    }

    String httpUrl() {
        return url.replaceFirst("^ws", "http").replaceFirst("/+$", "");
    }

    private JsonNode post(String path, JsonNode params) {
        try {
            HttpURLConnection http =
                    (HttpURLConnection) URI.create(httpUrl() + path).toURL().openConnection(java.net.Proxy.NO_PROXY);
            http.setInstanceFollowRedirects(false);
            http.setConnectTimeout(terms.timeoutMs);
            http.setReadTimeout(terms.timeoutMs);
            http.setRequestProperty("Authorization", "Bearer " + token);
            http.setRequestProperty("Content-Type", "application/json");
            http.setRequestProperty("Connection", "close");
            if (terms.scopes != null) {
                http.setRequestProperty(Routes.SCOPES_HEADER, terms.scopes);
            }
            http.setDoOutput(true);
            http.getOutputStream().write(JsonMapper.shared().writeValueAsBytes(params));
            if (http.getResponseCode() == HttpURLConnection.HTTP_OK) {
                return JsonMapper.shared().readTree(http.getInputStream());
            }
            JsonNode refusal = JsonMapper.shared()
                    .readTree(requireNonNullElse(http.getErrorStream(), InputStream.nullInputStream()));
            throw new Problem(
                    refusal.path("error")
                            .path("message")
                            .asString("The server at " + url + " answered with HTTP " + http.getResponseCode() + "."),
                    refusal.path("error")
                            .path("details")
                            .propertyStream()
                            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)),
                    null);
        } catch (IOException e) {
            throw new Problem("Cannot reach the server at " + url + ": " + e.getMessage() + ".", e);
        } catch (JacksonException e) {
            throw new Problem("The answer from " + url + " is cut short, or is not a Workboard server's.", e);
        } catch (IllegalArgumentException | ClassCastException e) {
            throw new Problem(
                    "Cannot call " + url
                            + ": the address must start with http, https, ws or wss, and the token be one line.",
                    e);
        }
    }

    @Override
    public void close() {}

    @Override
    public String toString() {
        return url; // never the token
    }
}

package dev.workboard.client;

import static dev.workboard.client.Rpc.params;

import dev.workboard.node.config.DataFolder;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** A person's session at a server, which commands use when {@code WORKBOARD_URL} names no other. */
public record Login(String url, String token) {
    public static Optional<Login> keptIn(DataFolder folder) {
        try {
            return folder.login()
                    .map(JsonMapper.shared()::readTree)
                    .map(kept -> new Login(
                            kept.path("url").asString(), kept.path("token").asString()));
        } catch (JacksonException e) {
            throw new CommandFailure(
                    "The file login.json in " + folder + " is damaged. Run 'workboard login' again.", e);
        }
    }

    public void keepIn(DataFolder folder) {
        folder.keepLogin(JsonMapper.shared().writeValueAsString(this));
    }

    boolean isAt(String address) {
        return url.equals(server(address, "").httpUrl());
    }

    /** Ends the session on the server. */
    public void end() {
        server(url, token).post("/auth/end", params());
    }

    static RemoteBackend server(String url, String token) {
        return new RemoteBackend(url, token, RemoteBackend.CallOptions.DEFAULT);
    }

    @Override
    public String toString() {
        return url; // never the token
    }
}

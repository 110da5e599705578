package dev.workboard.forge.api;

import dev.workboard.node.config.ForgeAddress;
import dev.workboard.node.config.ForgeSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Finds out which kind of forge a remote is on, by asking it without a token. */
public final class ForgeFinder {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private ForgeFinder() {}

    public static Optional<ForgeSettings.Kind> kindAt(ForgeAddress address, Map<String, String> environment) {
        if (address.isGitHubs()) {
            return Optional.of(ForgeSettings.Kind.GITHUB);
        }
        try (Transport transport = new Transport(environment, PATIENCE)) {
            Transport.Answer gitea =
                    transport.send("GET", address.api(ForgeSettings.Kind.GITEA) + "/version", Map.of(), null);
            if ((gitea.status() == 200 && gitea.body().startsWith("{\"version\""))
                    || gitea.body().contains("Only signed in user")) {
                return Optional.of(ForgeSettings.Kind.GITEA);
            }
            return transport
                    .send("GET", address.api(ForgeSettings.Kind.GITHUB) + "/meta", Map.of(), null)
                    .header("X-GitHub-Request-Id")
                    .map(any -> ForgeSettings.Kind.GITHUB);
        } catch (IOException unreachable) {
            return Optional.empty();
        }
    }
}

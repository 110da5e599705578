package dev.workboard.forge;

import static java.util.Objects.requireNonNull;

import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Values;
import dev.workboard.forge.api.Forge;
import dev.workboard.forge.api.ForgeRefusal;
import dev.workboard.forge.api.RestClient;
import dev.workboard.forge.api.Transport;
import dev.workboard.node.config.ForgeSettings;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.Repository;
import dev.workboard.node.config.SettingsReader;
import dev.workboard.workers.dispatch.Workspaces;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** Connects to the forges of the settings' repositories. */
public final class Forges implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    /**
     * What a forge says of a repository's token.
     *
     * @param obstacle says why Workboard cannot work there, if it cannot
     * @param caveat is something that a person should know although it can
     */
    public record Standing(
            ForgeSettings.Kind kind,
            String repository,
            @Nullable String user,
            @Nullable String obstacle,
            @Nullable String caveat) {}

    private final Transport transport;
    private final Repositories repositories;
    private final InstantSource clock;

    public Forges(LiveSettings settings, Repositories repositories, InstantSource clock) {
        this.repositories = repositories;
        this.clock = clock;
        transport = new Transport(settings.environment(), PATIENCE);
    }

    Forge connect(String name, ForgeSettings settings) {
        return Forge.of(
                settings,
                new RestClient(
                        transport,
                        settings,
                        () -> repositories.forgeTokens().find(settings).orElseThrow(() -> noToken(name, settings)),
                        clock));
    }

    private static IOException noToken(String name, ForgeSettings settings) {
        return new Workspaces.RepositoryAway(
                "The repository " + name + " has no token for "
                        + settings.kind().title() + ". "
                        + (settings.kind() == ForgeSettings.Kind.GITHUB ? "Run gh auth login, or put" : "Put")
                        + " one under its forge.token in the settings, or set "
                        + Values.latest(settings.kind().tokenVariables(), 1).get(0) + " or "
                        + SettingsReader.variableOf("repositories", name, "forge", "token") + ".",
                null);
    }

    /** Asks a repository's forge whether its token works, and may push. */
    public Standing prove(String name) {
        ForgeSettings settings = repositories
                .settingsOf(name)
                .map(Repository::forge)
                .orElseThrow(() -> new Refusal(
                        Refusal.Reason.REPOSITORY, "The settings have no repository " + name + " with a forge."));
        String there = requireNonNull(settings.repository());
        try {
            Forge.Access access = connect(name, settings).access();
            return new Standing(
                    settings.kind(),
                    there,
                    access.user(),
                    access.mayPush() ? null : "The token may read " + there + ", but not write to it.",
                    access.caveat());
        } catch (ForgeRefusal e) {
            return new Standing(
                    settings.kind(),
                    there,
                    null,
                    "The repository " + there + " cannot be used with this token. " + e.getMessage(),
                    null);
        } catch (IOException e) {
            return new Standing(settings.kind(), there, null, e.getMessage(), null);
        }
    }

    @Override
    public void close() {
        transport.close();
    }
}

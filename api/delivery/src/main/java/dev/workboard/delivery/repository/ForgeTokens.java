package dev.workboard.delivery.repository;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.workboard.node.config.ForgeSettings;
import dev.workboard.node.config.HostPaths;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Finds the token of a repository's forge: that of the settings, else that of GitHub's own program, else the usual variable. */
public final class ForgeTokens {
    private static final int PATIENCE_SECONDS = 10;

    private final Map<String, String> environment;

    /** What {@code gh} has said, by host. It is asked again after a while, so that a new sign-in needs no restart. */
    private final LoadingCache<String, Optional<String>> ofProgram;

    ForgeTokens(Map<String, String> environment) {
        this.environment = environment;
        ofProgram = Caffeine.newBuilder()
                .expireAfterWrite(Duration.ofMinutes(1))
                .executor(Runnable::run)
                .build(this::askProgram);
    }

    public Optional<String> find(ForgeSettings forge) {
        return Optional.ofNullable(forge.token())
                .or(() -> forge.kind() == ForgeSettings.Kind.GITHUB
                        ? ofProgram.get(URI.create(requireNonNull(forge.api()))
                                .getAuthority()
                                .replaceFirst("^api\\.", ""))
                        : Optional.empty())
                .or(() -> forge.kind().tokenVariables().stream()
                        .map(variable -> environment.getOrDefault(variable, "").strip())
                        .filter(token -> !token.isEmpty())
                        .findFirst());
    }

    private Optional<String> askProgram(String host) {
        Optional<Path> program = HostPaths.findProgram("gh", environment);
        if (program.isEmpty()) {
            return Optional.empty();
        }
        ProcessBuilder builder = new ProcessBuilder(program.get().toString(), "auth", "token", "--hostname", host)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().putAll(environment);
        try {
            Process gh = builder.start();
            gh.onExit()
                    .completeOnTimeout(gh, PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .join();
            if (gh.isAlive()) {
                gh.destroyForcibly();
                return Optional.empty();
            }
            return Optional.of(new String(gh.getInputStream().readAllBytes(), UTF_8).strip())
                    .filter(token -> gh.exitValue() == 0 && token.matches("\\p{Graph}+"));
        } catch (IOException cannotRun) {
            return Optional.empty();
        }
    }
}

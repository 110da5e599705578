package dev.workboard.workers.engine;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Values;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/**
 * Follows the file in which Codex records a thread. Its output tells usage only when a turn has ended well, and never the
 * model; this file has both after each request. If it cannot be read, the output's usage is all that is counted.
 */
final class CodexRollout {
    private static final Logger LOG = LoggerFactory.getLogger(CodexRollout.class);

    private final Path sessions;
    private @Nullable String thread;
    private @Nullable Path file;
    private long offset;
    private @Nullable String model;

    CodexRollout(Assignment assignment) {
        Map<String, String> environment = assignment.environment();
        String home = environment.getOrDefault(
                "CODEX_HOME", environment.getOrDefault("HOME", System.getProperty("user.home")) + "/.codex");
        sessions = requireNonNullElse(assignment.confinement().sessions(), Path.of(home))
                .resolve("sessions");
    }

    void follow(String threadId) {
        thread = threadId;
    }

    @Nullable
    String model() {
        return model;
    }

    /** Returns the thread's usage so far, if the file has gained any since the last call. */
    Optional<JsonNode> newTotal() {
        JsonNode total = null;
        try {
            Path found = find();
            if (found == null) {
                return Optional.empty();
            }
            try (InputStream input = Files.newInputStream(found)) {
                input.skipNBytes(offset);
                BoundedLines lines = new BoundedLines(input);
                for (BoundedLines.Line line = lines.next(); line != null && line.ended(); line = lines.next()) {
                    offset += line.bytes();
                    JsonNode payload = line.json().path("payload");
                    model = Values.or(AgentJson.textOrNull(payload.path("model")), model);
                    total = Values.or(payload.path("info").get("total_token_usage"), total);
                }
            }
        } catch (IOException | UncheckedIOException e) {
            LOG.debug("The rollout of the Codex thread {} cannot be read", thread, e);
        }
        return Optional.ofNullable(total);
    }

    private @Nullable Path find() throws IOException {
        if (file == null && thread != null) {
            try (Stream<Path> files = Files.walk(sessions)) {
                file = files.filter(path -> path.toString().endsWith("-" + thread + ".jsonl")
                                && Files.isRegularFile(path, NOFOLLOW_LINKS))
                        .findFirst()
                        .orElse(null);
            }
        }
        return file;
    }
}

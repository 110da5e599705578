package dev.workboard.workers.engine;

import static dev.workboard.workers.engine.AgentJson.count;

import dev.workboard.domain.card.Usage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/**
 * What {@code opencode export} tells of a session. Over ACP, OpenCode reports the usage of only its last request, and no HTTP
 * status with an error.
 *
 * @param lastError that of the session's last message, or a missing node
 */
record OpenCodeExport(Usage usage, JsonNode lastError) {
    private static final Logger LOG = LoggerFactory.getLogger(OpenCodeExport.class);
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    /** Only a message's {@code info} is read, so that a long session's text never has to fit in memory. */
    private record Session(List<Message> messages) {}

    private record Message(JsonNode info) {}

    static Optional<OpenCodeExport> of(Assignment assignment, Map<String, String> variables, String sessionId) {
        List<String> command = new ArrayList<>(assignment.command().stream()
                .takeWhile(word -> !word.equals("acp"))
                .toList());
        command.addAll(List.of("export", sessionId));
        command.addAll(0, assignment.confinement().prefix());
        try {
            // OpenCode exits before a pipe has taken all that it wrote, so it writes to a file.
            Path file = Files.createTempFile("workboard-session", ".json");
            try {
                ProcessBuilder builder = new ProcessBuilder(command)
                        .directory(assignment.folder().toFile())
                        .redirectOutput(file.toFile())
                        .redirectError(ProcessBuilder.Redirect.DISCARD);
                builder.environment().clear();
                builder.environment().putAll(assignment.environment());
                builder.environment().putAll(variables);
                Process process = builder.start();
                process.getOutputStream().close();
                process.onExit()
                        .completeOnTimeout(process, PATIENCE.toSeconds(), TimeUnit.SECONDS)
                        .join()
                        .destroyForcibly();
                return Optional.ofNullable(JsonMapper.shared()
                                .readValue(file, Session.class)
                                .messages())
                        .map(OpenCodeExport::of);
            } finally {
                Files.delete(file);
            }
        } catch (IOException | JacksonException e) {
            LOG.warn(
                    "OpenCode did not export the session {}, so only its last request is counted: {}",
                    sessionId,
                    e.getMessage());
            return Optional.empty();
        }
    }

    private static OpenCodeExport of(List<Message> messages) {
        Usage total = Usage.NONE;
        JsonNode error = MissingNode.getInstance();
        for (Message message : messages) {
            JsonNode tokens = message.info.path("tokens");
            long cached = count(tokens.path("cache").path("read"));
            total = total.plus(Usage.of(
                    count(tokens.path("input")) + count(tokens.path("cache").path("write")) + cached,
                    cached,
                    count(tokens.path("output")) + count(tokens.path("reasoning")),
                    AgentJson.micros(message.info.path("cost"))));
            error = message.info.path("error").path("data");
        }
        // OpenCode gives 0 for a model whose price it does not know.
        return new OpenCodeExport(total.knownCostMicros() == 0 ? total.costing(null) : total, error);
    }

    RunResult refine(RunResult verdict) {
        int status = (int) count(lastError.path("statusCode"));
        String seconds = AgentJson.text(lastError.path("responseHeaders").path("retry-after"));
        String failure = verdict.failure();
        return failure == null || status == 0
                ? verdict
                : RunResult.failed(
                        failure + " (status " + status + ")",
                        status,
                        seconds.matches("\\d{1,9}") ? Long.valueOf(Long.parseLong(seconds) * 1000) : null);
    }
}

package dev.workboard.workers.isolation;

import java.nio.file.Path;
import java.util.function.Supplier;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** Reads a coding agent's files. One that is missing or malformed counts as empty, and the agent itself will say what is wrong with it. */
final class AgentSettings {
    private static final JsonMapper WITH_COMMENTS = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    private AgentSettings() {}

    static ObjectNode json(Path file) {
        return objectOf(() -> WITH_COMMENTS.readTree(file));
    }

    static ObjectNode json(String text) {
        return objectOf(() -> WITH_COMMENTS.readTree(text));
    }

    static ObjectNode toml(Path file) {
        return objectOf(() -> TomlMapper.shared().readTree(file));
    }

    private static ObjectNode objectOf(Supplier<JsonNode> reading) {
        try {
            return reading.get() instanceof ObjectNode object ? object : WITH_COMMENTS.createObjectNode();
        } catch (JacksonException unreadable) {
            return WITH_COMMENTS.createObjectNode();
        }
    }
}

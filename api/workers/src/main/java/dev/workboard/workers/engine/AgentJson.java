package dev.workboard.workers.engine;

import dev.workboard.domain.Dollars;
import dev.workboard.domain.Text;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads values from an agent's JSON. A value of an unexpected type counts as absent, since the format is not ours. */
final class AgentJson {
    private AgentJson() {}

    static String text(JsonNode node) {
        return node.stringValue("");
    }

    static @Nullable String textOrNull(JsonNode node) {
        return Text.trimToNull(text(node));
    }

    /** A number too large for a long becomes the largest one, and is then refused as absurd. */
    static long count(JsonNode node) {
        return node.isNumber() ? (long) node.numberValue().doubleValue() : 0;
    }

    static @Nullable Long micros(JsonNode dollars) {
        return dollars.isNumber() ? Dollars.toMicros(dollars.numberValue().doubleValue()) : null;
    }

    /** Joins the text of content blocks, which MCP, ACP and Anthropic's API shape alike. */
    static String content(JsonNode blocks) {
        return blocks.isString()
                ? text(blocks)
                : String.join(
                        "\n",
                        blocks.findValues("text").stream().map(AgentJson::text).toList());
    }

    /** Shows a tool's input: a shell command as it is, and all else as JSON. */
    static String input(JsonNode input) {
        return input.path("command").isString() ? text(input.path("command")) : input.toString();
    }
}

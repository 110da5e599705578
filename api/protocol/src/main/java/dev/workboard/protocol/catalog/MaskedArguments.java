package dev.workboard.protocol.catalog;

import dev.workboard.domain.Json;
import dev.workboard.node.config.SecretValues;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Takes the server's secrets out of what an agent sends, before any of it is stored. */
final class MaskedArguments {
    private MaskedArguments() {}

    static JsonNode of(JsonNode value, SecretValues secrets) {
        if (value.isString()) {
            return StringNode.valueOf(secrets.mask(value.asString()));
        }
        if (value.isArray()) {
            return Json.MAPPER
                    .createArrayNode()
                    .addAll(value.valueStream().map(item -> of(item, secrets)).toList());
        }
        if (value.isObject()) {
            ObjectNode masked = Json.MAPPER.createObjectNode();
            value.forEachEntry((name, field) -> masked.set(name, of(field, secrets)));
            return masked;
        }
        return value;
    }
}

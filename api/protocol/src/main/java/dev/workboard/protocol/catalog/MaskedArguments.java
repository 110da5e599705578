package dev.workboard.protocol.catalog;

import dev.workboard.domain.Actor;
import dev.workboard.domain.Json;
import dev.workboard.domain.SecretFingerprint;
import dev.workboard.log.EventLog;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.table.SideTables;
import dev.workboard.workers.fleet.Runners;
import java.util.List;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Takes the secrets of the server, and of the runner that hosts an agent, out of what that agent sends, before any of it is stored. */
record MaskedArguments(LiveSettings settings, EventLog log, Runners runners) {
    private static final String RUN_KEY = "run:";

    JsonNode of(JsonNode arguments, Actor caller) {
        List<SecretFingerprint> ofRunner = secretsOfRunner(caller);
        return mask(
                arguments,
                text -> ofRunner.stream()
                        .reduce(
                                settings.secrets().mask(text),
                                (masked, secret) -> secret.mask(masked),
                                (first, second) -> second));
    }

    private List<SecretFingerprint> secretsOfRunner(Actor caller) {
        String key = caller.key();
        return key == null || !key.startsWith(RUN_KEY) || !runners.agents().contains(caller.id())
                ? List.of()
                : SideTables.read(log, tables -> tables.runnerRuns().find(key.substring(RUN_KEY.length())))
                        .map(row -> row.run().secrets())
                        .orElse(List.of());
    }

    private static JsonNode mask(JsonNode value, UnaryOperator<String> masking) {
        if (value.isString()) {
            return StringNode.valueOf(masking.apply(value.asString()));
        }
        if (value.isArray()) {
            return Json.MAPPER
                    .createArrayNode()
                    .addAll(value.valueStream().map(item -> mask(item, masking)).toList());
        }
        if (value.isObject()) {
            ObjectNode masked = Json.MAPPER.createObjectNode();
            value.forEachEntry((name, field) -> masked.set(name, mask(field, masking)));
            return masked;
        }
        return value;
    }
}

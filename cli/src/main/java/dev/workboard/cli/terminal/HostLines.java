package dev.workboard.cli.terminal;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Tells which hosts a card's isolated processes have asked for. */
public final class HostLines {
    private HostLines() {}

    public static List<String> of(JsonNode reached, JsonNode refused) {
        List<String> lines = new ArrayList<>();
        if (!reached.isEmpty()) {
            lines.add("Hosts reached: " + names(reached) + ".");
        }
        if (!refused.isEmpty()) {
            lines.add("Hosts refused: " + names(refused) + ". The setting isolation.network allows more.");
        }
        return lines;
    }

    private static String names(JsonNode hosts) {
        return Terminal.oneLine(hosts.valueStream().map(JsonNode::asString).collect(joining(", ")));
    }
}

package dev.workboard.cli.terminal;

import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Puts acceptance tests into words, as a card or a receipt gives them. */
public final class AcceptanceLines {
    private AcceptanceLines() {}

    /** Returns no lines if there are no such tests. */
    public static List<String> of(JsonNode acceptance) {
        if (!acceptance.has("files")) {
            return List.of();
        }
        List<String> lines = new ArrayList<>();
        lines.add(
                acceptance.path("hidden").asBoolean(false)
                        ? "Acceptance tests, hidden from the worker:"
                        : "Acceptance tests:");
        acceptance
                .path("files")
                .forEach(file ->
                        lines.add(Terminal.oneLine("  " + file.path("path").asString("") + " (sha256 "
                                + file.path("sha256").asString("") + ")")));
        if (acceptance.has("passedWithoutChange")) {
            lines.add("With them and no change, the checks "
                    + (acceptance.path("passedWithoutChange").asBoolean(false)
                            ? "passed, so they prove nothing."
                            : "failed."));
        }
        return lines;
    }
}

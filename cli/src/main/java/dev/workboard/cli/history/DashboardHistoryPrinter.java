package dev.workboard.cli.history;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.cli.terminal.EventLine;
import dev.workboard.cli.terminal.Terminal;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Prints the history of a session's dashboard: who put, granted or rejected each widget, with which capabilities. */
record DashboardHistoryPrinter(Backend backend, Terminal terminal, String sessionKey) {
    void print(boolean json) {
        ObjectNode params = params().put("sessionKey", sessionKey).put("limit", 1000);
        ObjectNode whole = params();
        ArrayNode events = whole.putArray("events");
        for (boolean more = true; more; ) {
            JsonNode page = backend.call("board.history", params);
            page.path("events")
                    .forEach(event -> params.set(
                            "afterPosition",
                            events.add(event).get(events.size() - 1).get("position")));
            more = page.path("hasMore").asBoolean();
        }
        if (json) {
            terminal.printJson(whole.put("hasMore", false));
        } else if (events.isEmpty()) {
            throw new CommandFailure("The session " + sessionKey + " has never had a dashboard.", null);
        } else {
            for (JsonNode event : events) {
                terminal.print(Terminal.oneLine(
                        EventLine.start(event) + "  " + event.path("type").asString()));
                JsonNode data = event.path("data");
                (data.path("widget").isObject() ? data.get("widget") : data)
                        .forEachEntry((field, value) -> terminal.print(
                                "          " + Terminal.oneLine(field + ": " + EventLine.value(field, value))));
            }
        }
    }

    /** Prints a widget's source with nothing added or escaped, so that its SHA-256 can be checked. */
    void printSource(long position) {
        terminal.out()
                .print(backend.call(
                                "board.widget.source",
                                params().put("sessionKey", sessionKey).put("position", position))
                        .path("html")
                        .asString());
    }
}

package dev.workboard.cli;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code history} for a session: who put, allowed and rejected which bytes, with which capabilities. */
record DashboardHistory(Backend backend, Terminal terminal, String sessionKey) {
    void print(boolean json) {
        ObjectNode params = ClientCommand.params().put("sessionKey", sessionKey).put("limit", 1000);
        ObjectNode whole = ClientCommand.params();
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
            throw new Problem("The session " + sessionKey + " has never had a dashboard.", null);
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

    /** Exactly the bytes, so that their SHA-256 can be checked. */
    void printSource(long position) {
        terminal.out()
                .print(backend.call(
                                "board.widget.source",
                                ClientCommand.params()
                                        .put("sessionKey", sessionKey)
                                        .put("position", position))
                        .path("html")
                        .asString());
    }
}

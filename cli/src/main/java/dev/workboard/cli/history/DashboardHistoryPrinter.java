package dev.workboard.cli.history;

import static dev.workboard.client.Rpc.params;

import dev.workboard.cli.terminal.EventLine;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.HistoryPages;
import dev.workboard.client.PlainText;
import dev.workboard.client.Rpcs;
import dev.workboard.query.history.EventView;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Prints the history of a session's dashboard: who put, granted or rejected each widget, with which capabilities. */
record DashboardHistoryPrinter(Backend backend, Terminal terminal, String sessionKey) {
    void print(boolean json) {
        HistoryPages pages = new HistoryPages(backend, Rpcs.DASHBOARD_HISTORY, params().put("sessionKey", sessionKey));
        if (json) {
            terminal.printJson(pages.asOnePage());
            return;
        }
        List<EventView> events = new ArrayList<>();
        pages.forEach(events::add);
        if (events.isEmpty()) {
            throw new CommandFailure("The session " + sessionKey + " has never had a dashboard.", null);
        }
        for (EventView event : events) {
            terminal.print(PlainText.oneLine(EventLine.start(event) + "  " + event.type()));
            JsonNode data = EventLine.dataOf(event);
            (data.path("widget").isObject() ? data.get("widget") : data)
                    .forEachEntry((field, value) -> terminal.print(
                            "          " + PlainText.oneLine(field + ": " + EventLine.value(field, value))));
        }
    }

    /** Prints a widget's source with nothing added or escaped, so that its SHA-256 can be checked. */
    void printSource(long position) {
        terminal.out()
                .print(backend.read(
                                Rpcs.WIDGET_SOURCE,
                                params().put("sessionKey", sessionKey).put("position", position))
                        .html());
    }
}

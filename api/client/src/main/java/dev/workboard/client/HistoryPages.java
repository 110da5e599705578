package dev.workboard.client;

import static dev.workboard.client.Rpc.params;

import dev.workboard.query.history.CardHistory;
import dev.workboard.query.history.EventView;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads a card's or a dashboard's history over all its pages. */
public record HistoryPages(Backend backend, Rpc<CardHistory.Page> rpc, ObjectNode subject) {
    public void forEach(Consumer<EventView> action) {
        read(page -> page.value().events().forEach(action));
    }

    /** Returns one answer with all the events, each as it came. */
    public JsonNode asOnePage() {
        ObjectNode whole = params();
        ArrayNode events = whole.putArray("events");
        read(page -> page.json().path("events").forEach(events::add));
        return whole.put("hasMore", false);
    }

    private void read(Consumer<Reply<CardHistory.Page>> action) {
        ObjectNode query = subject.deepCopy().put("limit", 1000);
        for (boolean more = true; more; ) {
            Reply<CardHistory.Page> reply = backend.call(rpc, query);
            action.accept(reply);
            CardHistory.Page page = reply.value();
            page.events().forEach(event -> query.put("afterPosition", event.position()));
            more = page.hasMore();
        }
    }
}

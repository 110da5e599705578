package dev.workboard.cli.bench;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import tools.jackson.databind.JsonNode;

/** What each kind of call costs a lone caller. A round leaves as many cards as it found. */
final class Costs {
    private final Connection caller;
    private final Stock stock;
    private final Map<String, Timings> timings = new LinkedHashMap<>();

    Costs(Connection caller, Stock stock) {
        this.caller = caller;
        this.stock = stock;
    }

    Map<String, Timings> timings() {
        return timings;
    }

    void round() {
        String id = Connection.payload(
                        time("create", "create", Map.of("title", "New", "notes", Stock.NOTES, "boardId", "b0")))
                .at("/card/id")
                .asString();
        String token = Connection.payload(time("claim", "claim", Map.of("id", id, "ownerId", "lone")))
                .path("token")
                .asString();
        time("heartbeat", "heartbeat", Map.of("id", id, "token", token));
        time(
                "heartbeat, oldest claim",
                "heartbeat",
                Map.of(
                        "id",
                        stock.veteran().card().id().value(),
                        "token",
                        stock.veteran().token()));
        caller.call("delete", Map.of("id", id));

        JsonNode next = Connection.payload(time("claimNext", "claimNext", Map.of("ownerId", "lone")))
                .path("card");
        caller.call("delete", Map.of("id", next.path("id").asString()));
        caller.call(
                "create",
                Map.of(
                        "title",
                        next.path("title").asString(),
                        "notes",
                        Stock.NOTES,
                        "status",
                        "ready",
                        "boardId",
                        next.at("/metadata/automation/boardId").asString()));

        JsonNode revision = caller.call("list", Map.of("boardId", "empty")).path("revision");
        time("unchanged poll", "list", Map.of("boardId", "empty", "sinceRevision", revision));
        time("search, a word on all cards", "search", Map.of("text", "reproduce", "status", "done"));
        time(
                "search, a word on one card",
                "search",
                Map.of(
                        "text",
                        String.valueOf(ThreadLocalRandom.current()
                                .nextInt(stock.cards().size()))));
        time(
                "read, oldest claim",
                "runs",
                Map.of("id", stock.veteran().card().id().value()));
        time("stats", "stats", Map.of());
        time("idle dispatch", "dispatch", Map.of());
    }

    private String time(String name, String method, Map<String, ?> params) {
        return timings.computeIfAbsent(name, key -> new Timings())
                .time(() -> caller.start(method, params).join());
    }
}

package dev.workboard.bench;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import tools.jackson.databind.JsonNode;

/** Times each kind of call for a lone caller. A round makes each call once, and leaves the number of cards as it was. */
final class SingleCallTimings {
    private final BenchClient caller;
    private final FilledStore filled;
    private final Map<String, Timings> timings = new LinkedHashMap<>();

    SingleCallTimings(BenchClient caller, FilledStore filled) {
        this.caller = caller;
        this.filled = filled;
    }

    Map<String, Timings> timings() {
        return timings;
    }

    void round() {
        String id = BenchClient.payload(
                        time("create", "create", Map.of("title", "New", "notes", FilledStore.NOTES, "boardId", "b0")))
                .at("/card/id")
                .asString();
        String token = BenchClient.payload(time("claim", "claim", Map.of("id", id, "ownerId", "lone")))
                .path("token")
                .asString();
        time("heartbeat", "heartbeat", Map.of("id", id, "token", token));
        time(
                "heartbeat, oldest claim",
                "heartbeat",
                Map.of(
                        "id",
                        filled.oldestClaim().card().id().value(),
                        "token",
                        filled.oldestClaim().token()));
        caller.call("delete", Map.of("id", id));

        JsonNode next = BenchClient.payload(time("claimNext", "claimNext", Map.of("ownerId", "lone")))
                .path("card");
        caller.call("delete", Map.of("id", next.path("id").asString()));
        caller.call(
                "create",
                Map.of(
                        "title",
                        next.path("title").asString(),
                        "notes",
                        FilledStore.NOTES,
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
                                .nextInt(filled.cards().size()))));
        time(
                "read, oldest claim",
                "runs",
                Map.of("id", filled.oldestClaim().card().id().value()));
        time("stats", "stats", Map.of());
        time("idle dispatch", "dispatch", Map.of());
    }

    private String time(String name, String method, Map<String, ?> params) {
        return timings.computeIfAbsent(name, key -> new Timings())
                .time(() -> caller.start(method, params).join());
    }
}

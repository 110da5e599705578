package dev.workboard.cli.gate;

import static dev.workboard.cli.backend.Params.params;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.domain.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Follows a card until it is done. If it is split into parts, it follows those too; those of a plan once the person has said yes. */
final class PlanFollower {
    private static final Duration POLL = Duration.ofMillis(250);

    private final Watch watch;
    private final String id;
    private final CardFollower whole;
    private final Map<String, CardFollower> parts = new LinkedHashMap<>();
    private final Set<String> finished = new HashSet<>();
    private boolean shown;

    PlanFollower(Watch watch, String id) {
        this.watch = watch;
        this.id = id;
        whole = new CardFollower(watch, id, "");
    }

    void follow() {
        while (true) {
            List<JsonNode> rows = CardCommand.partsOf(watch.backend(), id);
            if (rows.stream().anyMatch(row -> row.path("status").asString().equals("backlog"))) {
                askForYes(rows);
            } else {
                rows.forEach(this::lookAt);
            }
            if (rows.stream().allMatch(row -> finished.contains(row.path("id").asString()))
                    && whole.look().path("status").asString().equals("done")) {
                return;
            }
            watch.terminal().out().flush();
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private void lookAt(JsonNode row) {
        String part = row.path("id").asString();
        if (!finished.contains(part)
                && parts.computeIfAbsent(
                                part,
                                absent -> new CardFollower(
                                        watch,
                                        part,
                                        "["
                                                + Text.cut(
                                                        Terminal.oneLine(row.path("title")
                                                                .asString()),
                                                        24) + "] "))
                        .look()
                        .path("status")
                        .asString()
                        .equals("done")) {
            finished.add(part);
        }
    }

    private void askForYes(List<JsonNode> rows) {
        if (!shown) {
            show();
            shown = true;
        }
        whole.awaitLine("Its plan waits in the backlog.").ifPresent(verdict -> {
            if (verdict.matches("(?i)y|yes")) {
                rows.stream()
                        .filter(row -> row.path("status").asString().equals("backlog"))
                        .forEach(row -> call(
                                "promote", params().put("id", row.path("id").asString())));
                return;
            }
            // Children go before their parents, or they would be ready for a moment.
            List<JsonNode> made = new ArrayList<>(call("get", params().put("id", id))
                    .at("/card/metadata/automation/createdCardIds")
                    .valueStream()
                    .toList());
            Collections.reverse(made);
            made.forEach(part -> call("delete", params().put("id", part.asString())));
            if (verdict.matches("(?i)no?")) {
                call("archive", params().put("id", id));
                throw whole.stuck("Its plan was turned down, and it is archived.");
            }
            call(
                    "comment",
                    params().put("id", id)
                            .put(
                                    "body",
                                    Text.cut(
                                            "Make a new plan. " + verdict + "\nThe last one had: "
                                                    + rows.stream()
                                                            .map(row -> row.path("title")
                                                                    .asString())
                                                            .collect(joining("; ")),
                                            2000)));
            call("promote", params().put("id", id));
            shown = false;
        });
    }

    private void show() {
        List<String> ids = call("get", params().put("id", id))
                .at("/card/metadata/automation/createdCardIds")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
        watch.terminal().print("\nThe plan:");
        for (String part : ids) {
            JsonNode card = call("get", params().put("id", part)).path("card");
            String after = card.at("/metadata/links")
                    .valueStream()
                    .filter(link -> link.path("type").asString().equals("parent"))
                    .map(link -> Integer.toString(
                            ids.indexOf(link.path("targetCardId").asString()) + 1))
                    .collect(joining(", "));
            watch.terminal()
                    .print(" " + (ids.indexOf(part) + 1) + ". "
                            + Terminal.oneLine(card.path("title").asString())
                            + (after.isEmpty() ? "" : " (after " + after + ")"));
            card.path("notes")
                    .asString("")
                    .lines()
                    .forEach(line -> watch.terminal().print("      " + line));
        }
        watch.terminal().print("Type y to start, n to drop it, or else what must change:");
    }

    private JsonNode call(String method, ObjectNode params) {
        return watch.backend().call("workboard.cards." + method, params);
    }
}

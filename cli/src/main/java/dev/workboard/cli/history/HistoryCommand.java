package dev.workboard.cli.history;

import static dev.workboard.cli.backend.Params.params;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.cli.terminal.EventLine;
import dev.workboard.cli.terminal.Terminal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        description =
                "Show everything that has happened to a card, deleted or not: when, by whom, and each field's old and new value. With a session key (agent:…) in place of CARD, the same for its dashboard.")
public final class HistoryCommand extends CardCommand {
    @Option(
            names = "--source",
            paramLabel = "POSITION",
            description = "For a dashboard: print the bytes that this event put, granted or rejected.")
    @Nullable
    Long source;

    @Override
    protected void run(Backend backend) {
        if (source != null) {
            new DashboardHistoryPrinter(backend, terminal, card).printSource(source);
        } else if (card.startsWith("agent:")) {
            new DashboardHistoryPrinter(backend, terminal, card).print(json);
        } else {
            printCardHistory(backend);
        }
    }

    private void printCardHistory(Backend backend) {
        ObjectNode params =
                params().put("id", idEvenIfDeleted(backend)).put("limit", 1000).put("changes", true);
        ObjectNode whole = params();
        ArrayNode events = whole.putArray("events");
        List<JsonNode> write = new ArrayList<>();
        for (boolean more = true; more; ) {
            JsonNode page = backend.call("workboard.cards.history", params);
            for (JsonNode event : page.path("events")) {
                params.set("afterPosition", event.get("position"));
                if (json) {
                    events.add(event);
                } else {
                    write.add(event);
                    printIfWhole(write);
                }
            }
            more = page.path("hasMore").asBoolean();
        }
        print(whole.put("hasMore", false), () -> {});
    }

    /**
     * Prints the events of one write as one entry, once the last of them has come. Every event's position is shown,
     * because {@code redact} takes a position.
     */
    private void printIfWhole(List<JsonNode> write) {
        JsonNode last = write.get(write.size() - 1);
        if (last.has("changes")) {
            terminal.print(Terminal.oneLine(EventLine.start(write.get(0)) + "  "
                    + write.stream()
                            .map(event -> event.path("type").asString()
                                    + (event.equals(write.get(0))
                                            ? ""
                                            : " #" + event.path("position").asLong())
                                    + (event.path("data").has("source")
                                            ? " from "
                                                    + event.path("data")
                                                            .path("source")
                                                            .asString()
                                            : ""))
                            .collect(joining(", "))));
            last.path("changes").forEach(change -> terminal.print("          " + EventLine.change(change)));
            write.clear();
        }
    }
}

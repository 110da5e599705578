package dev.workboard.cli.card;

import static dev.workboard.cli.backend.Params.params;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.ClientCommand;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(description = "Count cards by status and by agent.")
public final class StatsCommand extends ClientCommand {
    @Option(names = "--board", paramLabel = "ID", description = "Only this board.")
    @Nullable
    String board;

    @Override
    protected void run(Backend backend) {
        JsonNode stats = backend.call("workboard.cards.stats", params().put("boardId", board));
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(
                "cards",
                stats.path("total").asLong() + " (" + stats.path("archived").asLong() + " archived)"));
        rows.add(List.of("by status", counts(stats.path("byStatus"))));
        rows.add(List.of("by agent", counts(stats.path("byAgent"))));
        if (stats.has("oldestReadyAgeMs")) {
            rows.add(List.of("oldest ready", stats.get("oldestReadyAgeMs").asLong() / 1000 + " s"));
        }
        print(stats, () -> terminal.printTable(rows));
    }

    private static String counts(JsonNode counts) {
        return counts.properties().stream()
                .map(count -> count.getKey() + "=" + count.getValue().asLong())
                .collect(joining(" "));
    }
}

package dev.workboard.cli.card;

import static dev.workboard.client.Rpc.params;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.PlainText;
import dev.workboard.client.Rpcs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Count cards by status and by agent.")
public final class StatsCommand extends ClientCommand {
    @Option(names = "--board", paramLabel = "ID", description = "Only this board.")
    @Nullable
    String board;

    @Override
    protected void run(Backend backend) {
        print(backend.call(Rpcs.STATS, params().put("boardId", board)), stats -> {
            List<List<String>> rows = new ArrayList<>();
            rows.add(List.of(
                    "cards", stats.tally().total() + " (" + stats.tally().archived() + " archived)"));
            rows.add(List.of("by status", counts(stats.tally().byStatus(), PlainText::word)));
            rows.add(List.of("by agent", counts(stats.byAgent(), agent -> agent)));
            if (stats.oldestReadyAgeMs() != null) {
                rows.add(List.of("oldest ready", stats.oldestReadyAgeMs() / 1000 + " s"));
            }
            terminal.printTable(rows);
        });
    }

    private static <K> String counts(Map<K, Long> counts, Function<K, String> name) {
        return counts.entrySet().stream()
                .map(count -> name.apply(count.getKey()) + "=" + count.getValue())
                .collect(joining(" "));
    }
}

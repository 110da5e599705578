package dev.workboard.cli.agent;

import static dev.workboard.cli.backend.Params.params;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.domain.Dollars;
import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(description = "Show the tokens that work has used, and what it has cost.")
public final class UsageCommand extends ClientCommand {
    @Option(names = "--board", paramLabel = "ID", description = "Only this board.")
    @Nullable
    String board;

    @Option(names = "--by", paramLabel = "WHAT", description = "card, agent, board, model or day. Default: day.")
    String by = "day";

    @Option(names = "--since", paramLabel = "DAY", description = "The first UTC day that counts, such as 2026-12-01.")
    @Nullable
    LocalDate since;

    @Option(names = "--until", paramLabel = "DAY", description = "The first UTC day that does not count.")
    @Nullable
    LocalDate until;

    @Override
    protected void run(Backend backend) {
        JsonNode report = backend.call(
                "workboard.usage.read",
                params().put("boardId", board)
                        .put("by", by)
                        .put("since", startOf(since))
                        .put("until", startOf(until)));
        print(report, () -> {
            List<List<String>> rows =
                    new ArrayList<>(List.of(List.of(by.toUpperCase(Locale.ROOT), "INPUT", "OUTPUT", "COST")));
            for (JsonNode row : report.path("rows")) {
                String key = row.path("key").asString("unknown");
                rows.add(line(
                        row.has("title")
                                ? key.substring(0, Math.min(8, key.length())) + " "
                                        + Text.cut(row.path("title").asString(), 50)
                                : key,
                        row));
            }
            rows.add(line("total", report.path("total")));
            terminal.printTable(rows);
            if (report.path("hasMore").asBoolean()) {
                terminal.report("Some rows are left out, and the total has them all.");
            }
        });
    }

    private static @Nullable Long startOf(@Nullable LocalDate day) {
        return day == null ? null : day.atStartOfDay(ZoneOffset.UTC).toInstant().toEpochMilli();
    }

    private static List<String> line(String name, JsonNode usage) {
        return List.of(
                Terminal.oneLine(name),
                tokens(usage.path("inputTokens")),
                tokens(usage.path("outputTokens")),
                cost(usage));
    }

    private static String tokens(JsonNode count) {
        return String.format(Locale.ROOT, "%,d", count.asLong());
    }

    private static String cost(JsonNode usage) {
        String known = usage.has("costUsd") ? dollars(usage.path("costUsd")) : null;
        String estimate = usage.has("estimatedUsd") ? dollars(usage.path("estimatedUsd")) + " estimated" : null;
        return known != null && estimate != null
                ? known + " and " + estimate
                : requireNonNullElse(Values.or(known, estimate), "-");
    }

    private static String dollars(JsonNode amount) {
        return Dollars.format(Dollars.toMicros(amount.asDouble()));
    }
}

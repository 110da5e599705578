package dev.workboard.cli.agent;

import static dev.workboard.client.Rpc.params;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.PlainText;
import dev.workboard.client.Reply;
import dev.workboard.client.Rpcs;
import dev.workboard.domain.Dollars;
import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import dev.workboard.query.card.UsageSummary;
import dev.workboard.query.usage.ReadUsage;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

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
        Reply<ReadUsage.Report> answer = backend.call(
                Rpcs.USAGE,
                params().put("boardId", board)
                        .put("by", by)
                        .put("since", startOf(since))
                        .put("until", startOf(until)));
        print(answer, report -> {
            List<List<String>> rows =
                    new ArrayList<>(List.of(List.of(by.toUpperCase(Locale.ROOT), "INPUT", "OUTPUT", "COST")));
            for (ReadUsage.Row row : report.rows()) {
                String key = requireNonNullElse(row.key(), "unknown");
                rows.add(line(
                        row.title() != null ? PlainText.shortId(key) + " " + Text.cut(row.title(), 50) : key,
                        row.usage()));
            }
            rows.add(line("total", report.total()));
            terminal.printTable(rows);
            if (report.hasMore()) {
                terminal.report("Some rows are left out, and the total has them all.");
            }
        });
    }

    static @Nullable Long startOf(@Nullable LocalDate day) {
        return day == null ? null : day.atStartOfDay(ZoneOffset.UTC).toInstant().toEpochMilli();
    }

    private static List<String> line(String name, UsageSummary usage) {
        return List.of(PlainText.oneLine(name), tokens(usage.inputTokens()), tokens(usage.outputTokens()), cost(usage));
    }

    private static String tokens(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    private static String cost(UsageSummary usage) {
        String known = usage.costUsd() != null ? dollars(usage.costUsd()) : null;
        String estimate = usage.estimatedUsd() != null ? dollars(usage.estimatedUsd()) + " estimated" : null;
        return known != null && estimate != null
                ? known + " and " + estimate
                : requireNonNullElse(Values.or(known, estimate), "-");
    }

    static String dollars(double amount) {
        return Dollars.format(Dollars.toMicros(amount));
    }
}

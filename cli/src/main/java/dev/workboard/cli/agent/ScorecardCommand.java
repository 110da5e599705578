package dev.workboard.cli.agent;

import static dev.workboard.client.Rpc.params;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.PlainText;
import dev.workboard.client.Rpcs;
import dev.workboard.query.usage.ReadScorecard;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Compare agents, models or labels by what their cards have come to, and name the flakiest tests.")
public final class ScorecardCommand extends ClientCommand {
    @Option(names = "--by", paramLabel = "WHAT", description = "agent, model or label. Default: agent.")
    String by = "agent";

    @Option(names = "--board", paramLabel = "ID", description = "Only this board.")
    @Nullable
    String board;

    @Option(names = "--since", paramLabel = "DAY", description = "The first UTC day that counts, such as 2026-12-01.")
    @Nullable
    LocalDate since;

    @Override
    protected void run(Backend backend) {
        print(
                backend.call(
                        Rpcs.SCORECARD,
                        params().put("by", by).put("boardId", board).put("since", UsageCommand.startOf(since))),
                this::show);
    }

    private void show(ReadScorecard.Scorecard scorecard) {
        List<List<String>> rows = new ArrayList<>(List.of(List.of(
                by.toUpperCase(Locale.ROOT),
                "LANDED",
                "FIRST TRY",
                "ABANDONED",
                "REVERTED",
                "COST EACH",
                "MEDIAN TIME")));
        for (ReadScorecard.Row row : scorecard.rows()) {
            rows.add(List.of(
                    PlainText.oneLine(requireNonNullElse(row.key(), by.equals("label") ? "no label" : "unknown"))
                            + (row.smallSample() ? " *" : ""),
                    Long.toString(row.landed()),
                    Long.toString(row.firstTry()),
                    Long.toString(row.abandoned()),
                    Long.toString(row.reverted()),
                    row.costPerLandedUsd() == null ? "-" : UsageCommand.dollars(row.costPerLandedUsd()),
                    row.medianMs() == null
                            ? "-"
                            : "%d min %d s".formatted(row.medianMs() / 60_000, row.medianMs() / 1000 % 60)));
        }
        terminal.printTable(rows);
        if (scorecard.rows().stream().anyMatch(ReadScorecard.Row::smallSample)) {
            terminal.print("* Fewer than 10 cards, which is too few to judge by.");
        }
        if (scorecard.hasMore()) {
            terminal.report("The rows with the fewest cards are left out.");
        }
        if (!scorecard.flakyTests().isEmpty()) {
            terminal.print("\nPassed only at a second try:");
            scorecard
                    .flakyTests()
                    .forEach(flaky -> terminal.print("%5d  %s"
                            .formatted(
                                    flaky.times(),
                                    PlainText.oneLine(
                                            requireNonNullElse(flaky.test(), "the check " + flaky.check())))));
        }
    }
}

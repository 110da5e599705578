package dev.workboard.cli.history;

import static dev.workboard.client.Rpc.params;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.cli.terminal.EventLine;
import dev.workboard.client.Backend;
import dev.workboard.client.HistoryPages;
import dev.workboard.client.PlainText;
import dev.workboard.client.Rpcs;
import dev.workboard.query.history.EventView;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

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
        HistoryPages pages = new HistoryPages(
                backend,
                Rpcs.CARD_HISTORY,
                params().put("id", backend.cards().idEvenIfDeleted(card)).put("changes", true));
        if (json) {
            terminal.printJson(pages.asOnePage());
            return;
        }
        List<EventView> write = new ArrayList<>();
        pages.forEach(event -> {
            write.add(event);
            printIfWhole(write);
        });
    }

    /**
     * Prints the events of one write as one entry, once the last of them has come. Every event's position is shown,
     * because {@code redact} takes a position.
     */
    private void printIfWhole(List<EventView> write) {
        EventView last = write.get(write.size() - 1);
        if (last.changes() != null) {
            terminal.print(PlainText.oneLine(EventLine.start(write.get(0)) + "  "
                    + write.stream()
                            .map(event -> event.type()
                                    + (event.equals(write.get(0)) ? "" : " #" + event.position())
                                    + (event.data() instanceof Map<?, ?> data && data.containsKey("source")
                                            ? " from " + data.get("source")
                                            : ""))
                            .collect(joining(", "))));
            last.changes().forEach(change -> terminal.print("          " + EventLine.change(change)));
            write.clear();
        }
    }
}

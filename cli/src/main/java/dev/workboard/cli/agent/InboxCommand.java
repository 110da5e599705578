package dev.workboard.cli.agent;

import static dev.workboard.client.Rpc.params;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.PlainText;
import dev.workboard.client.Rpcs;
import dev.workboard.query.inbox.ReadInbox;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "List what waits for a person: paused agents, held repositories, schedules and changes, questions, reviews, widget grants, workers' follow-up cards and blocked cards.")
public final class InboxCommand extends ClientCommand {
    @Option(names = "--board", paramLabel = "ID", description = "Only this board's cards.")
    @Nullable
    String board;

    @Option(names = "--limit", paramLabel = "N", description = "Default: 100.")
    @Nullable
    Integer limit;

    @Override
    protected void run(Backend backend) {
        print(backend.call(Rpcs.INBOX, params().put("boardId", board).put("limit", limit)), inbox -> {
            inbox.items().forEach(this::printItem);
            long more = inbox.total() - inbox.items().size();
            if (more > 0) {
                terminal.report(more + " more are waiting. Raise --limit to see them.");
            } else if (inbox.items().isEmpty()) {
                terminal.print("Nothing waits for you.");
            }
        });
    }

    private void printItem(ReadInbox.Item item) {
        terminal.print(PlainText.oneLine("%-8s  %s%s"
                .formatted(
                        PlainText.word(item.kind()),
                        item.cardId() == null
                                ? ""
                                : PlainText.shortId(item.cardId().value()) + "  ",
                        item.title())));
        requireNonNullElse(item.detail(), "")
                .lines()
                .forEach(line -> terminal.print("          " + PlainText.oneLine(line)));
        if (item.waiting() != null) {
            terminal.print("          Waiting: "
                    + item.waiting().stream()
                            .map(id -> PlainText.shortId(id.value()))
                            .collect(joining(", ")));
        }
        if (item.question() != null) {
            item.question().options().forEach(option -> terminal.print("          - " + PlainText.oneLine(option)));
        }
    }
}

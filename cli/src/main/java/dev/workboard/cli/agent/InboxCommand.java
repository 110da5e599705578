package dev.workboard.cli.agent;

import static dev.workboard.cli.backend.Params.params;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.terminal.CardLine;
import dev.workboard.cli.terminal.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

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
        JsonNode inbox = backend.call(
                "workboard.inbox.read", params().put("boardId", board).put("limit", limit));
        print(inbox, () -> {
            inbox.path("items").forEach(this::printItem);
            int more = inbox.path("total").asInt() - inbox.path("items").size();
            if (more > 0) {
                terminal.report(more + " more are waiting. Raise --limit to see them.");
            } else if (inbox.path("items").isEmpty()) {
                terminal.print("Nothing waits for you.");
            }
        });
    }

    private void printItem(JsonNode item) {
        String card = item.path("cardId").asString("");
        terminal.print(Terminal.oneLine("%-8s  %s%s"
                .formatted(
                        item.path("kind").asString(),
                        card.isEmpty() ? "" : CardLine.shortId(card) + "  ",
                        item.path("title").asString())));
        item.path("detail").asString("").lines().forEach(line -> terminal.print("          " + Terminal.oneLine(line)));
        if (item.has("waiting")) {
            terminal.print("          Waiting: "
                    + item.path("waiting")
                            .valueStream()
                            .map(id -> CardLine.shortId(id.asString()))
                            .collect(joining(", ")));
        }
        item.path("question")
                .path("options")
                .forEach(option -> terminal.print("          - " + Terminal.oneLine(option.asString())));
    }
}

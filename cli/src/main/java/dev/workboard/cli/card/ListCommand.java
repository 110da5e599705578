package dev.workboard.cli.card;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.AgentKeyCalls;
import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.subcommand.MomentOption;
import dev.workboard.cli.terminal.CardLine;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(description = "List cards.")
public final class ListCommand extends ClientCommand {
    @Option(names = "--board", paramLabel = "ID", description = "Only this board.")
    @Nullable
    String board;

    @Option(names = "--status", paramLabel = "STATUS", description = "Only cards in this status.")
    @Nullable
    String status;

    @Option(names = "--include-archived", description = "Archived cards too. JSON always has them.")
    boolean includeArchived;

    @Option(names = "--at", paramLabel = "WHEN", description = "As they were at " + MomentOption.FORMS)
    @Nullable
    String at;

    @Override
    protected void run(Backend backend) {
        ObjectNode filters = params().put("boardId", board);
        JsonNode listed = at != null
                ? backend.call("workboard.cards.list", MomentOption.at(at, filters))
                : backend.toolsOnly()
                        ? AgentKeyCalls.list(
                                backend, filters.put("status", status).put("includeArchived", json || includeArchived))
                        : backend.call("workboard.cards.list", filters);
        List<JsonNode> cards = listed.path("cards")
                .valueStream()
                .filter(card ->
                        status == null || status.equals(card.path("status").asString()))
                .filter(card -> json || includeArchived || !CardLine.archived(card))
                .toList();
        ObjectNode answer = params();
        answer.putArray("cards").addAll(cards);
        print(answer, () -> cards.forEach(card -> terminal.print(CardLine.of(card))));
    }
}

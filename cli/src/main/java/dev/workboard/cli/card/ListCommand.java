package dev.workboard.cli.card;

import static dev.workboard.client.Rpc.params;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.subcommand.MomentOption;
import dev.workboard.client.Backend;
import dev.workboard.client.CardFinder;
import dev.workboard.client.CardSummary;
import dev.workboard.client.Reply;
import dev.workboard.client.Rpcs;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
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
        Reply<List<CardSummary>> listed = at != null
                ? backend.call(Rpcs.CARDS, MomentOption.at(at, filters))
                : backend.toolsOnly()
                        ? backend.cards()
                                .listByTool(
                                        filters.put("status", status).put("includeArchived", json || includeArchived))
                        : backend.call(Rpcs.CARDS, filters);
        Predicate<CardSummary> wanted = card ->
                (status == null || status.equals(card.status())) && (json || includeArchived || !card.archived());
        if (json) {
            terminal.printJson(CardFinder.only(listed, wanted).json());
        } else {
            listed.value().stream().filter(wanted).forEach(this::printLine);
        }
    }
}

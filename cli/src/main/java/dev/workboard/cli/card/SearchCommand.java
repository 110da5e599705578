package dev.workboard.cli.card;

import static dev.workboard.client.Rpc.params;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.client.Backend;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(description = "Find cards by words in their title, notes, labels and comments.")
public final class SearchCommand extends ClientCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "TEXT",
            description = "Words that must all occur. One that ends in * matches the start of a word.")
    List<String> text = new ArrayList<>();

    @Option(names = "--board", paramLabel = "ID", description = "Only this board.")
    @Nullable
    String board;

    @Option(names = "--status", paramLabel = "STATUS", description = "Only cards in this status.")
    @Nullable
    String status;

    @Option(names = "--agent", paramLabel = "ID", description = "Only this agent's cards.")
    @Nullable
    String agent;

    @Option(names = "--label", paramLabel = "LABEL", description = "Only cards with this label.")
    @Nullable
    String label;

    @Option(names = "--include-archived", description = "Archived cards too.")
    boolean includeArchived;

    @Override
    protected void run(Backend backend) {
        ObjectNode params = params().put("text", String.join(" ", text))
                .put("boardId", board)
                .put("status", status)
                .put("agentId", agent)
                .put("label", label)
                .put("includeArchived", includeArchived);
        print(backend.cards().search(params), cards -> cards.forEach(this::printLine));
    }
}

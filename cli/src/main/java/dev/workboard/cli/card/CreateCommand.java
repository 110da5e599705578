package dev.workboard.cli.card;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.ClientCommand;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Create a card.")
public final class CreateCommand extends ClientCommand {
    @Parameters(arity = "1..*", paramLabel = "TITLE", description = "The words of its title.")
    List<String> title = new ArrayList<>();

    @Option(names = "--notes", paramLabel = "TEXT", description = "What is to be done. A dash reads standard input.")
    @Nullable
    String notes;

    @Option(names = "--status", paramLabel = "STATUS", description = MoveCommand.STATUSES + " Default: todo.")
    @Nullable
    String status;

    @Option(
            names = "--priority",
            paramLabel = "PRIORITY",
            description = "low, normal, high or urgent. Default: normal.")
    @Nullable
    String priority;

    @Option(names = "--agent", paramLabel = "ID", description = "The agent that should do it.")
    @Nullable
    String agent;

    @Option(names = "--board", paramLabel = "ID", description = "Default: default.")
    @Nullable
    String board;

    @Option(names = "--labels", paramLabel = "A,B", description = "Labels, separated by commas.")
    @Nullable
    String labels;

    @Override
    protected void readInput() {
        notes = notes == null ? null : terminal.textOf(notes);
        title = List.of(terminal.textOf(String.join(" ", title)));
    }

    @Override
    protected void run(Backend backend) {
        printCard(backend.call(
                "workboard.cards.create",
                params().put("title", String.join(" ", title))
                        .put("notes", notes)
                        .put("status", status)
                        .put("priority", priority)
                        .put("agentId", agent)
                        .put("boardId", board)
                        .put("labels", labels)));
    }
}

package dev.workboard.cli.card;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Add a comment to a card.")
public final class CommentCommand extends CardCommand {
    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "TEXT",
            description = "The words of the comment. A dash reads standard input.")
    List<String> text = new ArrayList<>();

    @Override
    protected void readInput() {
        text = List.of(terminal.textOf(String.join(" ", text)));
    }

    @Override
    protected void run(Backend backend) {
        printCard(backend.call(Rpcs.COMMENT, cardParams(backend).put("body", String.join(" ", text))));
    }
}

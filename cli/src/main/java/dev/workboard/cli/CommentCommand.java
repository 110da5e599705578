package dev.workboard.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Add a comment to a card.")
final class CommentCommand extends CardCommand {
    @Parameters(index = "1..*", arity = "1..*", paramLabel = "TEXT", description = "The words of the comment.")
    List<String> text = new ArrayList<>();

    @Override
    void run(Backend backend) {
        printCard(backend.call("workboard.cards.comment", onCard(backend).put("body", String.join(" ", text))));
    }
}

package dev.workboard.cli.agent;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Answer a card's question, which makes the card ready.")
public final class AnswerCommand extends CardCommand {
    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "TEXT",
            description = "The answer, or - to read it from standard input.")
    List<String> words = List.of();

    private String answer = "";

    @Override
    protected void readInput() {
        answer = terminal.textOf(String.join(" ", words));
    }

    @Override
    protected void run(Backend backend) {
        printCard(backend.call(Rpcs.ANSWER, cardParams(backend).put("answer", answer)));
    }
}

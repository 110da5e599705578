package dev.workboard.cli.subcommand;

import static dev.workboard.client.Rpc.params;

import dev.workboard.cli.terminal.CardLine;
import dev.workboard.client.Backend;
import dev.workboard.client.CardSummary;
import dev.workboard.client.Reply;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** A command that calls methods: through the server when one runs, and on the log itself when none does. */
public abstract class ClientCommand extends Subcommand {
    @Option(names = "--json", description = "Print JSON.")
    protected boolean json;

    protected abstract void run(Backend backend);

    /** Reads standard input if an argument asks for it. This comes first, since the program that writes it may need the data folder too. */
    protected void readInput() {}

    protected Backend connect() {
        return connector().connect();
    }

    @Override
    protected void run() {
        readInput();
        try (Backend backend = connect()) {
            run(backend);
        }
    }

    /** Prints the answer exactly as it came if {@code --json} was given, and otherwise has {@code asText} print its record. */
    protected <T> void print(Reply<T> answer, Consumer<T> asText) {
        if (json) {
            terminal.printJson(answer.json());
        } else {
            asText.accept(answer.value());
        }
    }

    protected void printCard(Reply<CardSummary> answer) {
        print(answer, this::printLine);
    }

    protected void printLine(CardSummary card) {
        terminal.print(CardLine.of(card));
    }

    @Override
    protected void failed(String reason) {
        if (json) {
            terminal.printJson(params().put("ok", false)
                    .set("error", params().put("type", "cli_error").put("message", reason)));
        }
        super.failed(reason);
    }
}

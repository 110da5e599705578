package dev.workboard.cli.subcommand;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.AgentKeyCalls;
import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.backend.RemoteBackend;
import dev.workboard.cli.terminal.CardLine;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** A command that calls methods: through the server when one runs, and on the log itself when none does. */
public abstract class ClientCommand extends Subcommand {
    @Option(names = "--json", description = "Print JSON.")
    protected boolean json;

    protected abstract void run(Backend backend);

    /** Reads standard input if an argument asks for it. This comes first, since the program that writes it may need the data folder too. */
    protected void readInput() {}

    protected Backend connect() {
        return Backend.of(this::folder, terminal, RemoteBackend.CallOptions.DEFAULT);
    }

    @Override
    protected void run() {
        readInput();
        try (Backend backend = connect()) {
            run(backend);
        }
    }

    /** Fetches the card that an id, or the start of one, names. */
    protected static JsonNode find(Backend backend, String prefix) {
        return backend.toolsOnly()
                ? AgentKeyCalls.find(backend, prefix)
                : backend.call("workboard.cards.resolve", params().put("prefix", prefix));
    }

    /** Prints the answer as JSON if {@code --json} was given, and otherwise runs {@code asText}. */
    protected void print(JsonNode answer, Runnable asText) {
        if (json) {
            terminal.printJson(answer);
        } else {
            asText.run();
        }
    }

    protected void printCard(JsonNode answer) {
        print(answer, () -> terminal.print(CardLine.of(answer.path("card"))));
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

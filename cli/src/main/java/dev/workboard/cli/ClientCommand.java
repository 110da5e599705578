package dev.workboard.cli;

import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A command that calls methods: through the server when one runs, and on the log itself when none does. */
abstract class ClientCommand extends Subcommand {
    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    abstract void run(Backend backend);

    Backend connect() {
        return Backend.of(this::folder, terminal, RemoteBackend.Terms.DEFAULT);
    }

    @Override
    void run() {
        try (Backend backend = connect()) {
            run(backend);
        }
    }

    static ObjectNode params() {
        return JsonNodeFactory.instance.objectNode();
    }

    /** The card that an id, or the start of one, names. */
    static JsonNode find(Backend backend, String prefix) {
        return backend.toolsOnly()
                ? AgentCalls.find(backend, prefix)
                : backend.call("workboard.cards.resolve", params().put("prefix", prefix));
    }

    /** Prints the answer as JSON, or else as text. */
    void print(JsonNode answer, Runnable asText) {
        if (json) {
            terminal.printJson(answer);
        } else {
            asText.run();
        }
    }

    void printCard(JsonNode answer) {
        print(answer, () -> terminal.print(CardLine.of(answer.path("card"))));
    }

    @Override
    void failed(String reason) {
        if (json) {
            terminal.printJson(params().put("ok", false)
                    .set("error", params().put("type", "cli_error").put("message", reason)));
        }
        super.failed(reason);
    }
}

package dev.workboard.cli.gate;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.terminal.CommandFailure;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(description = "Print the signed receipt of a landed change.")
public final class ReceiptCommand extends ClientCommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "CARD_OR_COMMIT",
            description = "A card's id or a commit, or enough of its start.")
    @Nullable
    String id;

    @Option(names = "--public-key", description = "Print the key that verifies receipts, as PEM.")
    boolean publicKey;

    @Override
    protected void run(Backend backend) {
        if (publicKey == (id != null)) {
            throw new CommandFailure("Give a card or a commit, or else --public-key.", null);
        }
        if (publicKey) {
            JsonNode answer = backend.call("workboard.receipts.publicKey", params());
            print(
                    answer,
                    () -> terminal.print(answer.path("publicKey").asString().strip()));
        } else {
            terminal.printJson(backend.call("workboard.receipts.get", params().put("id", id))
                    .path("receipt"));
        }
    }
}

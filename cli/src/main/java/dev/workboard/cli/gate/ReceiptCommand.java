package dev.workboard.cli.gate;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.cli.terminal.ReceiptLines;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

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

    @Option(names = "--explain", description = "Say in plain words what the receipt holds.")
    boolean explain;

    @Override
    protected void run(Backend backend) {
        if (publicKey == (id != null) || (publicKey && explain)) {
            throw new CommandFailure("Give a card or a commit, or else only --public-key.", null);
        }
        if (publicKey) {
            JsonNode answer = backend.call("workboard.receipts.publicKey", params());
            print(
                    answer,
                    () -> terminal.print(answer.path("publicKey").asString().strip()));
            return;
        }
        JsonNode receipt =
                backend.call("workboard.receipts.get", params().put("id", id)).path("receipt");
        if (explain) {
            JsonNode statement = JsonMapper.shared()
                    .readTree(Base64.getDecoder().decode(receipt.path("payload").asString()));
            print(
                    statement,
                    () -> terminal.print("The receipt of " + ReceiptLines.subjectOf(statement) + ".\n"
                            + ReceiptLines.of(statement)));
        } else {
            terminal.printJson(receipt);
        }
    }
}

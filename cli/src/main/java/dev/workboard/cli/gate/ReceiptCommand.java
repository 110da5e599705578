package dev.workboard.cli.gate;

import static dev.workboard.client.Rpc.params;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.terminal.ReceiptLines;
import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.Reply;
import dev.workboard.client.Rpc;
import dev.workboard.client.Rpcs;
import dev.workboard.delivery.receipt.DsseEnvelope;
import dev.workboard.delivery.receipt.Statement;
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
            print(backend.call(Rpcs.PUBLIC_KEY, params()), key -> terminal.print(key.strip()));
            return;
        }
        JsonNode receipt = backend.read(Rpcs.RECEIPT, params().put("id", id));
        if (explain) {
            print(
                    Reply.of(
                            JsonMapper.shared()
                                    .readTree(Base64.getDecoder()
                                            .decode(Rpc.read(receipt, DsseEnvelope.class)
                                                    .payload())),
                            Statement.class),
                    statement -> terminal.print("The receipt of " + ReceiptLines.of(statement)));
        } else {
            terminal.printJson(receipt);
        }
    }
}

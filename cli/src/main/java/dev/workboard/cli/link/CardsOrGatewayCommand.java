package dev.workboard.cli.link;

import static dev.workboard.client.Rpc.params;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.CardSummary;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.Rpc;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** What {@code link} and {@code unlink} share: their arguments are either two cards or the address of a Gateway. */
abstract class CardsOrGatewayCommand extends ClientCommand {
    @Parameters(
            index = "0",
            paramLabel = "PARENT|URL",
            description = "The card that must be done first, or the Gateway's address.")
    String first = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "CHILD", description = "The card that waits.")
    @Nullable
    String child;

    private final Rpc<CardSummary> methodOnCards;

    CardsOrGatewayCommand(Rpc<CardSummary> methodOnCards) {
        this.methodOnCards = methodOnCards;
    }

    abstract void onGateway(Backend backend, String url);

    @Override
    protected void run(Backend backend) {
        if (child != null) {
            printCard(backend.call(
                    methodOnCards,
                    params().put("parentId", backend.cards().idOf(first))
                            .put("childId", backend.cards().idOf(child))));
        } else if (first.contains("://")) {
            onGateway(backend, first);
        } else {
            throw new CommandFailure(
                    "Give two cards, PARENT and CHILD; or a Gateway's address, such as ws://127.0.0.1:18789.", null);
        }
    }
}

package dev.workboard.cli.link;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.terminal.CommandFailure;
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

    private final String methodOnCards;

    CardsOrGatewayCommand(String methodOnCards) {
        this.methodOnCards = methodOnCards;
    }

    abstract void onGateway(Backend backend, String url);

    @Override
    protected void run(Backend backend) {
        if (child != null) {
            printCard(backend.call(
                    methodOnCards,
                    params().put("parentId", CardCommand.idOf(backend, first))
                            .put("childId", CardCommand.idOf(backend, child))));
        } else if (first.contains("://")) {
            onGateway(backend, first);
        } else {
            throw new CommandFailure(
                    "Give two cards, PARENT and CHILD; or a Gateway's address, such as ws://127.0.0.1:18789.", null);
        }
    }
}

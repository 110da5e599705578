package dev.workboard.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** Takes two cards, or the address of a Gateway. */
abstract class LinkingCommand extends ClientCommand {
    @Parameters(
            index = "0",
            paramLabel = "PARENT|URL",
            description = "The card that must be done first, or the Gateway's address.")
    String first = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "CHILD", description = "The card that waits.")
    @Nullable
    String child;

    private final String methodOnCards;

    LinkingCommand(String methodOnCards) {
        this.methodOnCards = methodOnCards;
    }

    abstract void onGateway(Backend backend, String url);

    @Override
    void run(Backend backend) {
        if (child != null) {
            printCard(backend.call(
                    methodOnCards,
                    params().put("parentId", CardCommand.idOf(backend, first))
                            .put("childId", CardCommand.idOf(backend, child))));
        } else if (first.contains("://")) {
            onGateway(backend, first);
        } else {
            throw new Problem(
                    "Give two cards, PARENT and CHILD; or a Gateway's address, such as ws://127.0.0.1:18789.", null);
        }
    }
}

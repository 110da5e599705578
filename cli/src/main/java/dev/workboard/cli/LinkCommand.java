package dev.workboard.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Make a card wait for another.")
class LinkCommand extends ClientCommand {
    @Parameters(index = "0", paramLabel = "PARENT", description = "The card that must be done first.")
    String parent = "";

    @Parameters(index = "1", paramLabel = "CHILD", description = "The card that waits.")
    String child = "";

    String method() {
        return "workboard.cards.linkDependency";
    }

    @Override
    void run(Backend backend) {
        printCard(backend.call(
                method(),
                params().put("parentId", CardCommand.idOf(backend, parent))
                        .put("childId", CardCommand.idOf(backend, child))));
    }

    @Command(description = "Stop a card from waiting for another.")
    static final class Unlink extends LinkCommand {
        @Override
        String method() {
            return "workboard.cards.unlinkDependency";
        }
    }
}

package dev.workboard.cli.card;

import static dev.workboard.client.Rpc.params;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.Rpcs;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

@Command(description = "Change a card. An empty text clears notes, agent, labels, epic or date.")
public final class EditCommand extends CardCommand {
    @Option(names = "--title", paramLabel = "TEXT", description = "Its new title.")
    @Nullable
    String title;

    @Mixin
    CardOptions options = new CardOptions();

    @Override
    protected void readInput() {
        options.readInput(terminal);
    }

    @Override
    protected void run(Backend backend) {
        ObjectNode patch = options.given(backend);
        if (title != null) {
            patch.put("title", title);
        }
        if (patch.isEmpty()) {
            throw new CommandFailure("Say what to change, such as with --title or --notes.", null);
        }
        printCard(backend.call(
                Rpcs.UPDATE, params().put("id", backend.cards().idOf(card)).set("patch", patch)));
    }
}

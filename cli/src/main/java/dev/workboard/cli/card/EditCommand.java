package dev.workboard.cli.card;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.cli.terminal.CommandFailure;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

@Command(description = "Change a card. An empty text clears notes, agent, labels, whole or date.")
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
                "workboard.cards.update",
                params().put("id", idOf(backend, card)).set("patch", patch)));
    }
}

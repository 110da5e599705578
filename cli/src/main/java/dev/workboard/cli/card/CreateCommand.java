package dev.workboard.cli.card;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(description = "Create a card.")
public final class CreateCommand extends ClientCommand {
    @Parameters(arity = "1..*", paramLabel = "TITLE", description = "The words of its title.")
    List<String> title = new ArrayList<>();

    @Option(names = "--status", paramLabel = "STATUS", description = MoveCommand.STATUSES + " Default: todo.")
    @Nullable
    String status;

    @Option(
            names = "--parent",
            split = ",",
            paramLabel = "CARD",
            description = "A card that must be done first. It may be given several times.")
    List<String> parents = new ArrayList<>();

    @Mixin
    CardOptions options = new CardOptions();

    @Override
    protected void readInput() {
        options.readInput(terminal);
        title = List.of(terminal.textOf(String.join(" ", title)));
    }

    @Override
    protected void run(Backend backend) {
        ObjectNode card =
                options.given(backend).put("title", String.join(" ", title)).put("status", status);
        parents.forEach(
                parent -> card.withArrayProperty("parents").add(backend.cards().idOf(parent)));
        printCard(backend.call(Rpcs.CREATE, card));
    }
}

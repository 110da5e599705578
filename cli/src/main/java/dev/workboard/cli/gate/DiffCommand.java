package dev.workboard.cli.gate;

import static dev.workboard.client.Rpc.params;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.client.Backend;
import dev.workboard.client.PlainText;
import dev.workboard.client.Rpcs;
import dev.workboard.delivery.git.Diff;
import picocli.CommandLine.Command;

@Command(description = "Show the diff of a card's submitted change.")
public final class DiffCommand extends CardCommand {
    @Override
    protected void run(Backend backend) {
        print(backend.call(Rpcs.DIFF, params().put("id", backend.cards().idOf(card))), diff -> show(diff, terminal));
    }

    static void show(Diff diff, Terminal terminal) {
        terminal.print(
                diff.files().isEmpty() ? "It changes nothing." : diff.diff().stripTrailing());
        terminal.out().flush(); // The warnings below must follow the diff on the screen.
        diff.files().stream()
                .filter(Diff.ChangedFile::tooLarge)
                .forEach(file -> terminal.report(
                        PlainText.oneLine(file.path()) + " has changed too, and is too large to show."));
        if (diff.truncated()) {
            terminal.report("This is not the whole diff.");
        }
    }
}

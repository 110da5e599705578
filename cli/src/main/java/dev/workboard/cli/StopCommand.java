package dev.workboard.cli;

import picocli.CommandLine.Command;

@Command(description = "End a card's worker, and block the card.")
final class StopCommand extends CardCommand {
    @Override
    void run(Backend backend) {
        printCard(backend.call("workboard.cards.stop", onCard(backend)));
    }
}

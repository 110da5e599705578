package dev.workboard.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Move a card to another status. Its parents and date may forbid that; a claim does not.")
final class MoveCommand extends CardCommand {
    static final String STATUSES = "triage, backlog, todo, scheduled, ready, running, review, blocked or done.";

    @Option(names = "--status", required = true, paramLabel = "STATUS", description = STATUSES)
    String status = "";

    @Override
    void run(Backend backend) {
        if (status.isBlank()) {
            throw new Problem("--status must be " + STATUSES, null);
        }
        printCard(backend.call("workboard.cards.move", onCard(backend).put("status", status)));
    }
}

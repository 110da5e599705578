package dev.workboard.cli.card;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.Rpcs;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Move a card to another status. Its parents and date may forbid that; a claim does not.")
public final class MoveCommand extends CardCommand {
    static final String STATUSES = "triage, backlog, todo, scheduled, ready, running, review, blocked or done.";

    @Option(names = "--status", required = true, paramLabel = "STATUS", description = STATUSES)
    String status = "";

    @Override
    protected void run(Backend backend) {
        if (status.isBlank()) {
            throw new CommandFailure("--status must be " + STATUSES, null);
        }
        printCard(backend.call(Rpcs.MOVE, cardParams(backend).put("status", status)));
    }
}

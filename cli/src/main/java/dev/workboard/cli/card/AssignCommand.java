package dev.workboard.cli.card;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.CardCommand;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Give a card to an agent, and reset its failures.")
public final class AssignCommand extends CardCommand {
    @Parameters(index = "1", arity = "0..1", paramLabel = "AGENT", description = "Without one, the card is unassigned.")
    @Nullable
    String agent;

    @Override
    protected void run(Backend backend) {
        printCard(backend.call(
                agent == null ? "workboard.cards.update" : "workboard.cards.reassign",
                cardParams(backend).put("agentId", agent)));
    }
}

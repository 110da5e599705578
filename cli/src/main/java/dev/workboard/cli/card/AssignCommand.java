package dev.workboard.cli.card;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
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
                agent == null ? Rpcs.UPDATE : Rpcs.REASSIGN, cardParams(backend).put("agentId", agent)));
    }
}

package dev.workboard.cli.card;

import static dev.workboard.client.Rpc.params;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.terminal.CardLine;
import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.LocalBackend;
import dev.workboard.client.Reply;
import dev.workboard.client.Rpcs;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Claim the next ready card, and print its line, token and context. Prints the reason if there is none.")
public final class ClaimNextCommand extends ClientCommand {
    @Option(
            names = {"--agent", "--owner"},
            paramLabel = "ID",
            description = "Who claims it. An agent key needs none.")
    @Nullable
    String agent;

    @Option(names = "--board", paramLabel = "ID", description = "Only this board.")
    @Nullable
    String board;

    @Option(names = "--labels", paramLabel = "A,B", description = "Only cards with all of these labels.")
    @Nullable
    String labels;

    @Option(names = "--skills", paramLabel = "A,B", description = "Only cards that need no other skills.")
    @Nullable
    String skills;

    @Option(
            names = "--ttl",
            paramLabel = "SECONDS",
            description = "How long the claim lasts without a heartbeat. Default: 1800.")
    @Nullable
    Integer ttl;

    @Option(
            names = "--wait",
            paramLabel = "SECONDS",
            description = "Wait up to this long, at most 60, for a card. Needs a server.")
    @Nullable
    Integer waitSeconds;

    @Override
    protected void run(Backend backend) {
        if (agent == null && !backend.toolsOnly()) {
            throw new CommandFailure("Say who claims the card, with --agent.", null);
        }
        // Waiting with the folder locked would keep out whoever could add a card.
        Reply<Rpcs.ClaimAnswer> answer = backend.call(
                Rpcs.CLAIM_NEXT,
                params().put("ownerId", agent)
                        .put("boardId", board)
                        .put("labels", labels)
                        .put("skills", skills)
                        .put("ttlSeconds", ttl == null || ttl == 0 ? null : ttl)
                        .put("waitSeconds", backend instanceof LocalBackend ? null : waitSeconds));
        print(
                answer,
                claim -> terminal.print(
                        claim.card() != null
                                ? CardLine.of(claim.card()) + "\ntoken: " + claim.token() + "\n\n"
                                        + requireNonNullElse(claim.workerContext(), "")
                                                .stripTrailing()
                                : claim.reason() + (claim.busyWith() != null ? ": " + claim.busyWith() : "")));
    }
}

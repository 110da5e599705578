package dev.workboard.cli.card;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.backend.LocalBackend;
import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.terminal.CardLine;
import dev.workboard.cli.terminal.CommandFailure;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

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
        JsonNode answer = backend.call(
                "workboard.cards.claimNext",
                params().put("ownerId", agent)
                        .put("boardId", board)
                        .put("labels", labels)
                        .put("skills", skills)
                        .put("ttlSeconds", ttl == null || ttl == 0 ? null : ttl)
                        .put("waitSeconds", backend instanceof LocalBackend ? null : waitSeconds));
        print(
                answer,
                () -> terminal.print(
                        answer.has("card")
                                ? CardLine.of(answer.get("card")) + "\ntoken: "
                                        + answer.path("token").asString() + "\n\n"
                                        + answer.path("workerContext")
                                                .asString("")
                                                .stripTrailing()
                                : answer.path("reason").asString()
                                        + (answer.has("busyWith")
                                                ? ": " + answer.get("busyWith").asString()
                                                : "")));
    }
}

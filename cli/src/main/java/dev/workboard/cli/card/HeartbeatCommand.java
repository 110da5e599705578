package dev.workboard.cli.card;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.CardCommand;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(description = "Renew the claim on a card, and print what people have written since the last time.")
public final class HeartbeatCommand extends CardCommand {
    @Option(names = "--note", paramLabel = "TEXT", description = "Progress so far.")
    @Nullable
    String note;

    @Mixin
    ClaimToken token = new ClaimToken();

    @Override
    protected void run(Backend backend) {
        JsonNode answer = backend.call(
                "workboard.cards.heartbeat", token.addTo(cardParams(backend)).put("note", note));
        printCard(answer);
        if (!json) {
            answer.path("newComments")
                    .forEach(comment -> terminal.print(comment.path("author").asString() + ": "
                            + comment.path("body").asString()));
        }
    }
}

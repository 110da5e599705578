package dev.workboard.cli.card;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Renew the claim on a card, and print what people have written since the last time.")
public final class HeartbeatCommand extends CardCommand {
    @Option(names = "--note", paramLabel = "TEXT", description = "Progress so far.")
    @Nullable
    String note;

    @Mixin
    ClaimToken token = new ClaimToken();

    @Override
    protected void run(Backend backend) {
        print(backend.call(Rpcs.HEARTBEAT, token.addTo(cardParams(backend)).put("note", note)), heard -> {
            printLine(heard.card());
            heard.newComments().forEach(comment -> terminal.print(comment.author() + ": " + comment.body()));
        });
    }
}

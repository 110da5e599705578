package dev.workboard.cli.gate;

import static dev.workboard.client.Rpc.params;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.Reply;
import dev.workboard.client.Rpcs;
import dev.workboard.delivery.git.Diff;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

@Command(
        description =
                "Show a card's submitted change: why it needs a person, the agent's summary, its files and its diff.")
public final class DiffCommand extends CardCommand {
    @Option(
            names = "--since-round",
            paramLabel = "N",
            description = "Only what has changed since that round, without what came in from the branch.")
    @Nullable
    Integer sinceRound;

    @Option(names = "--path", paramLabel = "FILE", description = "Only this file.")
    @Nullable
    String path;

    @Override
    protected void run(Backend backend) {
        ObjectNode params = params().put("id", backend.cards().idOf(card));
        Reply<Diff> answer = backend.call(
                Rpcs.DIFF, params.deepCopy().put("sinceRound", sinceRound).put("path", path));
        print(answer, diff -> {
            if (path == null && !backend.toolsOnly()) {
                ChangePrinter.overview(backend.read(Rpcs.CARD, params), diff).forEach(terminal::print);
            }
            ChangePrinter.printDiff(
                    diff,
                    file -> backend.read(
                            Rpcs.DIFF,
                            params.deepCopy().put("sinceRound", sinceRound).put("path", file)),
                    terminal);
        });
    }
}

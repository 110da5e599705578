package dev.workboard.cli.gate;

import static java.util.stream.Collectors.joining;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.PlainText;
import dev.workboard.client.Rpcs;
import dev.workboard.domain.Refusal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Approve the change of a card that awaits review.")
public final class ApproveCommand extends CardCommand {
    @Option(
            names = "--commit",
            paramLabel = "COMMIT",
            description = "The commit that you reviewed. If the change is another by now, this is refused.")
    @Nullable
    String commit;

    @Option(names = "--comment", paramLabel = "TEXT", description = "Is kept with the approval.")
    @Nullable
    String comment;

    @Override
    protected void run(Backend backend) {
        printCard(backend.call(
                Rpcs.APPROVE, cardParams(backend).put("commit", commit).put("comment", comment)));
        if (!json) {
            terminal.report("Approved." + stillAwaited(backend));
        }
    }

    private String stillAwaited(Backend backend) {
        try {
            return backend.read(Rpcs.EXPLAIN, cardParams(backend)).holds().stream()
                    .filter(hold -> hold.reason() == Refusal.Reason.IN_REVIEW)
                    .map(hold -> " " + PlainText.oneLine(hold.message()))
                    .collect(joining());
        } catch (CommandFailure mayNotRead) {
            // The approval stands, although its key may be one that can only approve.
            return "";
        }
    }
}

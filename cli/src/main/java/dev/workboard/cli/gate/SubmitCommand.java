package dev.workboard.cli.gate;

import static dev.workboard.client.Rpc.params;
import static java.util.Objects.requireNonNull;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.PlainText;
import dev.workboard.client.Rpcs;
import dev.workboard.domain.Text;
import dev.workboard.setup.checkout.CardBranch;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Hand the branch of this checkout in as a card's next round.")
public final class SubmitCommand extends CardCommand {
    @Option(
            names = "--summary",
            paramLabel = "TEXT",
            description = "What you have changed. A dash reads standard input.")
    @Nullable
    String summary;

    @Option(
            names = "--replace",
            description = "Submit although the branch lacks the latest round, whose work is dropped.")
    boolean replace;

    @Override
    protected void readInput() {
        summary = summary == null ? null : terminal.textOf(summary);
    }

    @Override
    protected void run(Backend backend) {
        String id = backend.cards().idOf(card);
        CardBranch branch = CardBranch.in(backend, id, terminal.environment());
        var answer = backend.call(
                Rpcs.SUBMIT,
                params().put("id", id)
                        .put("bundle", branch.bundle())
                        .put("summary", summary)
                        .put("afterRound", replace ? null : Long.valueOf(branch.round())));
        branch.noteRound(
                requireNonNull(backend.cards().find(id).value().change()).round());
        printCard(answer);
        List<String> left = branch.untracked();
        if (!left.isEmpty()) {
            terminal.report(PlainText.oneLine(
                    "These files are not committed, so they were not submitted: " + Text.some(left, 10)));
        }
    }
}

package dev.workboard.cli.gate;

import static dev.workboard.client.Rpc.params;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.PlainText;
import dev.workboard.client.Reply;
import dev.workboard.client.Rpcs;
import dev.workboard.delivery.receipt.Receipts;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Name the commits on a repository's branch that have no receipt. It exits with 1 if there are any.")
public final class AuditCommand extends ClientCommand {
    @Parameters(paramLabel = "REPOSITORY", description = "Its name in the settings.")
    String repository = "";

    private boolean reported;

    @Override
    protected void run(Backend backend) {
        Reply<Receipts.Audit> answer = backend.call(Rpcs.AUDIT, params().put("repository", repository));
        Receipts.Audit audit = answer.value();
        String stretch = " on " + audit.branch() + " since " + audit.since().substring(0, 12);
        int strangers = audit.withoutReceipt();
        print(
                answer,
                found -> found.unreceipted()
                        .forEach(commit ->
                                terminal.print(commit.commit() + "  " + PlainText.oneLine(commit.description()))));
        reported = true;
        if (audit.rewritten()) {
            throw new CommandFailure(
                    "The history" + stretch + " was rewritten: the branch no longer has that commit.", null);
        }
        if (strangers > 0) {
            throw new CommandFailure(
                    "Without a receipt: " + strangers + " of the " + audit.commits() + " commits" + stretch + ".",
                    null);
        }
        if (!json) {
            terminal.print("Every commit" + stretch + " has a receipt: " + audit.commits() + " in all.");
        }
    }

    /** The audit itself is the JSON, also when it has found something. */
    @Override
    protected void failed(String reason) {
        json &= !reported;
        super.failed(reason);
    }
}

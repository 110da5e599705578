package dev.workboard.cli.gate;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.cli.terminal.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        description =
                "Name the commits on a repository's branch that have no receipt. It exits with 1 if there are any.")
public final class AuditCommand extends ClientCommand {
    @Parameters(paramLabel = "REPOSITORY", description = "Its name in the settings.")
    String repository = "";

    private boolean reported;

    @Override
    protected void run(Backend backend) {
        JsonNode audit = backend.call("workboard.repositories.audit", params().put("repository", repository));
        String stretch = " on " + audit.path("branch").asString() + " since "
                + audit.path("since").asString().substring(0, 12);
        int strangers = audit.path("withoutReceipt").asInt();
        print(
                audit,
                () -> audit.path("unreceipted")
                        .forEach(commit -> terminal.print(commit.path("commit").asString() + "  "
                                + Terminal.oneLine(commit.path("description").asString()))));
        reported = true;
        if (audit.path("rewritten").asBoolean()) {
            throw new CommandFailure(
                    "The history" + stretch + " was rewritten: the branch no longer has that commit.", null);
        }
        if (strangers > 0) {
            throw new CommandFailure(
                    "Without a receipt: " + strangers + " of the "
                            + audit.path("commits").asInt() + " commits" + stretch + ".",
                    null);
        }
        if (!json) {
            terminal.print("Every commit" + stretch + " has a receipt: "
                    + audit.path("commits").asInt() + " in all.");
        }
    }

    /** The audit itself is the JSON, also when it has found something. */
    @Override
    protected void failed(String reason) {
        json &= !reported;
        super.failed(reason);
    }
}

package dev.workboard.cli.gate;

import static dev.workboard.client.Rpc.params;

import dev.workboard.client.Backend;
import dev.workboard.client.CardSummary;
import dev.workboard.client.PlainText;
import dev.workboard.client.Rpcs;
import dev.workboard.client.temporary.ServerLease;
import dev.workboard.query.board.BoardSummary;
import dev.workboard.setup.checkout.AcceptanceFile;
import dev.workboard.setup.checkout.BoardResolver;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Create a ready card and follow it to its end, taking answers and approvals here. If no server runs, it serves for that long. It exits with 0 only if the card is done.")
public final class RunCommand extends FollowingCommand {
    @Parameters(arity = "1..*", paramLabel = "TITLE", description = "What is to be done.")
    List<String> title = List.of();

    @Option(names = "--notes", paramLabel = "TEXT", description = "More about it.")
    @Nullable
    String notes;

    @Option(
            names = "--board",
            paramLabel = "ID",
            description =
                    "Default: the board of the checkout that you are in. Outside any, the only board with a repository, or else work.")
    @Nullable
    String board;

    @Option(names = "--agent", paramLabel = "ID", description = "Default: the settings' runtime.")
    @Nullable
    String agent;

    @Option(
            names = "--plan",
            description = "Have an agent split it into parts, show them for a yes, and follow them all.")
    boolean plan;

    @Mixin
    AcceptanceOptions acceptance = new AcceptanceOptions();

    @Override
    void run(ServerLease lease) {
        BoardSummary chosen;
        List<AcceptanceFile> tests;
        try (Backend backend = lease.connect()) {
            BoardResolver boards = BoardResolver.of(backend);
            chosen = boards.choose(board, terminal.environment().get("PWD"));
            requireGit(backend, chosen);
            tests = acceptance.read(
                    Path.of(terminal.environment().getOrDefault("PWD", "")),
                    checkout -> boards.landsIn(chosen, checkout));
            boards.describe(chosen).forEach(terminal::print);
        }
        try (Backend backend = serve(lease)) {
            acceptance.warnings(tests, backend, agent).forEach(warning -> terminal.print(PlainText.oneLine(warning)));
            CardSummary created = backend.read(
                    Rpcs.CREATE,
                    params().put("title", String.join(" ", title))
                            .put("notes", notes)
                            .put("status", "ready")
                            .put("agentId", agent)
                            .put("plan", plan ? Boolean.TRUE : null)
                            .put("boardId", chosen.id().value())
                            .set("acceptance", acceptance.param(tests)));
            follow(lease, backend, chosen, created);
        }
    }
}

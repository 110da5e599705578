package dev.workboard.cli.gate;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.backend.ServerLease;
import dev.workboard.cli.terminal.Terminal;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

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
        JsonNode chosen;
        List<AcceptanceFile> tests;
        try (Backend backend = lease.connect()) {
            Destinations destinations = Destinations.of(backend);
            chosen = chooseBoard(destinations);
            requireGit(backend, chosen);
            tests = acceptance.read(
                    Path.of(terminal.environment().getOrDefault("PWD", "")),
                    checkout -> destinations.landsIn(chosen, checkout));
            destinations.describe(chosen).forEach(terminal::print);
        }
        try (Backend backend = serve(lease)) {
            acceptance.warnings(tests, backend, agent).forEach(warning -> terminal.print(Terminal.oneLine(warning)));
            JsonNode created = backend.call(
                    "workboard.cards.create",
                    params().put("title", String.join(" ", title))
                            .put("notes", notes)
                            .put("status", "ready")
                            .put("agentId", agent)
                            .put("plan", plan ? Boolean.TRUE : null)
                            .put("boardId", chosen.path("id").asString())
                            .set("acceptance", acceptance.param(tests)));
            follow(lease, backend, chosen, created.path("card"));
        }
    }

    private JsonNode chooseBoard(Destinations destinations) {
        if (board != null) {
            return destinations.board(board);
        }
        return Optional.ofNullable(terminal.environment().get("PWD"))
                .map(Path::of)
                .flatMap(Checkout::around)
                .map(destinations::boardOf)
                .orElseGet(destinations::defaultBoard);
    }
}

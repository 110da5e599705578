package dev.workboard.cli.gate;

import static dev.workboard.cli.backend.Params.params;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.backend.RemoteBackend;
import dev.workboard.cli.subcommand.Subcommand;
import dev.workboard.cli.terminal.CardLine;
import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.node.config.DataFolder;
import dev.workboard.server.Server;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        description =
                "Create a ready card and follow it to its end, taking answers and approvals here. If no server runs, it serves for that long. It exits with 0 only if the card is done.")
public final class RunCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "TITLE", description = "What is to be done.")
    List<String> title = List.of();

    @Option(names = "--notes", paramLabel = "TEXT", description = "More about it.")
    @Nullable
    String notes;

    @Option(
            names = "--board",
            paramLabel = "ID",
            description = "Default: the only board with a repository, or else work.")
    @Nullable
    String board;

    @Option(names = "--agent", paramLabel = "ID", description = "Default: the settings' runtime.")
    @Nullable
    String agent;

    @Option(
            names = "--plan",
            description = "Have an agent split it into parts, show them for a yes, and follow them all.")
    boolean plan;

    @Override
    protected void run() {
        try (Backend backend = connect()) {
            if (backend instanceof RemoteBackend) {
                follow(backend, false);
                return;
            }
        }
        DataFolder folder = folder();
        try (Server server = Server.start(
                        new Server.Options(folder, terminal.environment(), 0, null, InstantSource.system()),
                        terminal::report);
                Backend backend = connect()) {
            Runtime.getRuntime().addShutdownHook(new Thread(server::close, "workboard-shutdown"));
            terminal.print("Serving at "
                    + server.page(
                            DataFolder.tokenIn(terminal.environment()).isPresent()
                                    ? "$WORKBOARD_TOKEN"
                                    : folder.token(terminal.environment()).orElseThrow()));
            follow(backend, true);
        }
    }

    private Backend connect() {
        return Backend.of(this::folder, terminal, RemoteBackend.CallOptions.DEFAULT);
    }

    private void follow(Backend backend, boolean serving) {
        JsonNode chosen = chooseBoard(backend.call("workboard.boards.list", params())
                .path("boards")
                .valueStream()
                .toList());
        JsonNode card = backend.call(
                        "workboard.cards.create",
                        params().put("title", String.join(" ", title))
                                .put("notes", notes)
                                .put("status", "ready")
                                .put("agentId", agent)
                                .put("plan", plan ? Boolean.TRUE : null)
                                .put("boardId", chosen.path("id").asString()))
                .path("card");
        terminal.print(CardLine.of(card));
        new PlanFollower(
                        new Watch(backend, terminal, chosen, serving, new TypedLines(terminal.in())),
                        card.path("id").asString())
                .follow();
    }

    private JsonNode chooseBoard(List<JsonNode> boards) {
        List<JsonNode> withRepository = boards.stream()
                .filter(known -> known.path("policy").has("repository"))
                .toList();
        if (board == null && withRepository.size() == 1) {
            return withRepository.get(0);
        }
        String wanted = requireNonNullElse(board, "work");
        return boards.stream()
                .filter(known -> known.path("id").asString().equalsIgnoreCase(wanted))
                .findFirst()
                .orElseThrow(() -> new CommandFailure(
                        "There is no board " + wanted + ". Run workboard init, or choose one with --board.", null));
    }
}

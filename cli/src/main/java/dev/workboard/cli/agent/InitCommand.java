package dev.workboard.cli.agent;

import static dev.workboard.cli.backend.Params.params;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.backend.RemoteBackend;
import dev.workboard.cli.subcommand.Subcommand;
import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.domain.Json;
import dev.workboard.domain.Text;
import dev.workboard.domain.board.Policy;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Settings;
import dev.workboard.workers.isolation.Bubblewrap;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

@Command(
        description =
                "Write the settings for the coding agents on the PATH, and set up a board on which they work. In a Git checkout, its cards land on the present branch.")
public final class InitCommand extends Subcommand {
    private static final int CARD_USD = 5;
    private static final int DAY_USD = 20;

    @Option(names = "--board", paramLabel = "ID", description = "The board to set up. Default: work.")
    String board = "work";

    @Option(
            names = "--workspace",
            paramLabel = "FOLDER",
            description = "Let the agents work right in this folder, with no repository and no gate.")
    @Nullable
    Path workspace;

    @Option(
            names = "--check",
            paramLabel = "COMMAND",
            description = "A shell command that must pass before a change lands. It may be given several times.")
    List<String> checks = new ArrayList<>();

    @Option(
            names = "--review",
            arity = "0..1",
            fallbackValue = "human",
            paramLabel = "WHO",
            description =
                    "Whose approval a change needs: human, which is meant if nobody is named; any; or none, the default.")
    Policy.Review review = Policy.Review.NONE;

    @Override
    protected void run() {
        requireLocalFolder();
        List<Programs.Known> found = new Programs(terminal.environment()).installed();
        if (found.isEmpty() && !Files.exists(folder().settings())) {
            throw new CommandFailure(Programs.NONE_FOUND, null);
        }
        if (workspace != null && !Files.isDirectory(workspace)) {
            throw new CommandFailure("There is no folder " + workspace + ".", null);
        }
        LocalCheckout checkout = Optional.ofNullable(terminal.environment().get("PWD"))
                .filter(here -> workspace == null)
                .map(Path::of)
                .flatMap(LocalCheckout::around)
                .orElse(null);
        if (checkout == null && !checks.isEmpty()) {
            throw new CommandFailure(
                    "--check needs a repository. Run workboard init in a Git checkout, without --workspace.", null);
        }
        terminal.print("Found "
                + (found.isEmpty()
                        ? "no coding agent"
                        : found.stream().map(Programs.Known::program).collect(joining(", ")))
                + ".");
        boolean isolate = new Bubblewrap(folder(), () -> Settings.DEFAULTS, terminal.environment())
                .whyNot()
                .isEmpty();
        terminal.print(
                isolate
                        ? "Bubblewrap works here, so the settings isolate workers and checks."
                        : "Bubblewrap does not work here, so workers and checks can do all that you can. Install it, and set isolate: true.");
        boolean written = writeSettings((found.isEmpty() ? "" : settingsFor(found, isolate))
                + (checkout == null
                        ? ""
                        : checkout.settings(checks.stream().distinct().toList(), isolate)));
        try (Backend backend = Backend.of(this::folder, terminal, RemoteBackend.CallOptions.DEFAULT)) {
            setUpBoard(backend, checkout);
            boolean serving = backend instanceof RemoteBackend;
            if (serving && written) {
                backend.call("workboard.settings.reload", params());
            }
            terminal.print("\nNext:\n  workboard doctor\n  workboard run \"Write hello.txt\" --board " + board
                    + (serving ? "" : "\n  workboard serve"));
        }
    }

    private String settingsFor(List<Programs.Known> found, boolean isolate) {
        StringBuilder yaml = new StringBuilder("# This agent works on the cards that name no agent below.\nruntime:\n");
        found.get(0).settings().forEach(line -> yaml.append("  ").append(line).append('\n'));
        if (isolate) {
            yaml.append("  isolate: true  # The agents below inherit this.\n");
        }
        if (workspace != null) {
            // A JSON string is a YAML string too.
            yaml.append("  workspace: ")
                    .append(Json.MAPPER.writeValueAsString(
                            workspace.toAbsolutePath().normalize().toString()))
                    .append('\n');
        }
        yaml.append("agents:\n");
        for (Programs.Known agent : found) {
            yaml.append("  ").append(agent.program()).append(":\n");
            agent.settings().forEach(line -> yaml.append("    ").append(line).append('\n'));
        }
        return yaml.toString();
    }

    private boolean writeSettings(String yaml) {
        Path file = folder().settings();
        try {
            Files.writeString(file, yaml, StandardOpenOption.CREATE_NEW);
            terminal.print("Wrote " + file + ".");
            return true;
        } catch (FileAlreadyExistsException theUsers) {
            terminal.print(file
                    + " exists, and was left as it is. If it lacks any of this, add it and run workboard reload:\n\n"
                    + yaml);
            return false;
        } catch (IOException e) {
            throw new CommandFailure("Cannot write " + file + ": " + DataFolder.why(e) + ".", e);
        }
    }

    /** A board that exists is left alone, since dispatching by itself would start all its ready cards. */
    private void setUpBoard(Backend backend, @Nullable LocalCheckout checkout) {
        if (backend.call("workboard.boards.list", params())
                .path("boards")
                .valueStream()
                .anyMatch(known -> known.path("id").asString().equalsIgnoreCase(board))) {
            terminal.print("The board " + board + " exists, and was left as it is.");
            return;
        }
        ObjectNode wanted = params().put("id", board).put("expectedUpdatedAt", 0);
        // Agents that share a folder would get in each other's way.
        wanted.putObject("orchestration").put("autoDispatch", true).put("maxRunning", workspace == null ? 4 : 1);
        wanted.putObject("policy")
                .put("repository", checkout == null ? null : checkout.name())
                .put("review", Text.word(review))
                .set("retry", params())
                .putObject("budget")
                .put("cardUsd", CARD_USD)
                .put("dayUsd", DAY_USD);
        backend.call("workboard.boards.upsert", wanted);
        terminal.print("The board " + board + " starts ready cards by itself, tries each 3 times, and has a budget of $"
                + CARD_USD + " a card and $" + DAY_USD + " a day.");
        if (checkout != null) {
            terminal.print("Its cards land on " + checkout.branch() + " in " + checkout.top()
                    + (checks.isEmpty() ? ", with no checks" : " once their checks pass")
                    + (review == Policy.Review.NONE ? " and with no review." : " and they are approved."));
        }
    }
}

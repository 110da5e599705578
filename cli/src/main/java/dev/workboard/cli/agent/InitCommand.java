package dev.workboard.cli.agent;

import dev.workboard.cli.subcommand.Subcommand;
import dev.workboard.domain.board.Policy;
import dev.workboard.setup.Initializer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Write the settings for the coding agents on the PATH, and set up a board on which they work. In a Git checkout, it finds the project's setup and tests and tries them, and the board's cards land on the present branch.")
public final class InitCommand extends Subcommand {

    @Option(
            names = "--board",
            paramLabel = "ID",
            description = "The board to set up. Default: work, and for a further project its repository's name.")
    @Nullable
    String board;

    @Option(
            names = "--workspace",
            paramLabel = "FOLDER",
            description = "Let the agents work right in this folder, with no repository and no gate.")
    @Nullable
    Path workspace;

    @Option(
            names = "--check",
            paramLabel = "COMMAND",
            description =
                    "A shell command that must pass before a change lands. It may be given several times. Default: the project's tests.")
    List<String> checks = new ArrayList<>();

    @Option(
            names = "--setup",
            paramLabel = "COMMAND",
            description =
                    "A shell command that prepares a clean checkout, or \"\" for none. Default: what the project's files call for.")
    @Nullable
    String setup;

    @Option(
            names = "--review",
            arity = "0..1",
            fallbackValue = "human",
            paramLabel = "WHO",
            description =
                    "Whose approval a change needs: human, which is meant if nobody is named; any; or none. Default: none, and human where agents cannot be isolated.")
    Policy.@Nullable Review review;

    @Option(
            names = "--pull-requests",
            description =
                    "Land changes through pull requests on the forge of the remote origin, which is GitHub or Gitea.")
    boolean pullRequests;

    @Override
    protected void run() {
        requireLocalFolder();
        new Initializer(
                        connector(),
                        new Initializer.Options(board, workspace, checks, setup, review, pullRequests),
                        terminal::printAtOnce)
                .run();
    }
}

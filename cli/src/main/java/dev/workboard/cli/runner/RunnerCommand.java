package dev.workboard.cli.runner;

import dev.workboard.cli.subcommand.Subcommand;
import dev.workboard.client.CommandFailure;
import dev.workboard.node.config.DataFolder;
import dev.workboard.protocol.access.Secret;
import dev.workboard.runner.RunnerProcess;
import dev.workboard.workers.fleet.Sync;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Run agents and checks on this machine for the server at WORKBOARD_URL, with the runner key in WORKBOARD_TOKEN. On SIGTERM it finishes its runs and takes no more.")
public final class RunnerCommand extends Subcommand {
    @Option(
            names = "--slots",
            paramLabel = "N",
            description = "How many workers run at once, and how many checks beside them. Default: 1.")
    int slots = 1;

    @Override
    protected void run() {
        String url = connector()
                .serverUrl()
                .map(given -> given.replaceFirst("^ws", "http").replaceFirst("/+$", ""))
                .filter(given -> given.matches("https?://[^\\s?#]+"))
                .orElseThrow(() -> new CommandFailure(
                        "Set WORKBOARD_URL to the server's address, such as https://workboard.example.com.", null));
        String token = DataFolder.tokenIn(terminal.environment())
                .filter(given -> given.startsWith(Secret.RUNNER_PREFIX) && Secret.isKey(given))
                .orElseThrow(() -> new CommandFailure(
                        "Set WORKBOARD_TOKEN to a runner key. The server makes one with: workboard keys create NAME --runner --agents A,B",
                        null));
        if (slots < 1 || slots > Sync.MOST_SLOTS) {
            throw new CommandFailure("--slots must be from 1 to " + Sync.MOST_SLOTS + ".", null);
        }
        new RunnerProcess(folder(), terminal.environment(), url, token, slots, terminal::printAtOnce).run();
    }
}

package dev.workboard.cli;

import static dev.workboard.client.Rpc.params;

import dev.workboard.bench.Workloads;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.client.Connector;
import dev.workboard.client.Rpcs;
import dev.workboard.node.config.DataFolder;
import dev.workboard.server.Server;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;

/**
 * Runs the common commands once on a scratch folder. The launcher records the classes that this loads in a class-data
 * archive, with which every later call starts about twice as fast.
 */
public final class TrainingRun {
    private TrainingRun() {}

    /** The only argument is an empty folder to work in. */
    public static void main(String[] args) {
        Map<String, String> environment = Map.of("WORKBOARD_DATA", args[0]);
        Terminal terminal = Terminal.silent(environment);
        Main.run(terminal, "create", "Rehearse");
        try (Server server = Server.start(
                new Server.Options(DataFolder.open(null, environment), environment, 0, null, InstantSource.system()),
                line -> {})) {
            String card = new Connector(() -> DataFolder.open(null, environment), environment, line -> {})
                    .connect()
                    .read(Rpcs.CARDS, params())
                    .get(0)
                    .id();
            for (String call : List.of(
                    "create Rehearse --json",
                    "list",
                    "dispatch",
                    "show none",
                    "show " + card,
                    "explain " + card,
                    "history " + card,
                    "boards",
                    "inbox",
                    "status",
                    "--help")) {
                Main.run(terminal, call.split(" "));
            }
            Workloads.makeCommonCalls(
                    server.url(),
                    DataFolder.open(null, environment).token(environment).orElseThrow());
        }
        System.exit(0);
    }
}

package dev.workboard.cli.server;

import static dev.workboard.client.Rpc.params;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.PlainText;
import dev.workboard.client.RemoteBackend;
import dev.workboard.client.Rpcs;
import dev.workboard.log.Checkpoint;
import dev.workboard.openclaw.LinkStatus;
import dev.workboard.protocol.status.StatusOperations;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        description =
                "Show the server, the link to a Gateway, the runtimes, the webhooks, the log's head and the projection lag.")
public final class StatusCommand extends ClientCommand {
    @Override
    protected void run(Backend backend) {
        print(backend.call(Rpcs.STATUS, params()), status -> terminal.printTable(rows(backend, status)));
    }

    private static List<List<String>> rows(Backend backend, StatusOperations.NodeStatus status) {
        LinkStatus link = status.link();
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(
                "server",
                backend instanceof RemoteBackend server
                        ? server.httpUrl() + ", version " + status.version()
                        : "not running"));
        if (status.nodes() > 1) {
            rows.add(List.of(
                    "nodes", status.nodes() + ", and " + (status.leader() ? "this one" : "another") + " leads"));
        }
        rows.add(List.of(
                "link",
                String.join(
                        " ",
                        PlainText.word(link.state()),
                        requireNonNullElse(link.url(), ""),
                        String.join(", ", link.scopes()))));
        if (link.message() != null) {
            rows.add(List.of("", link.message()));
        }
        rows.add(runtime("command", status.runtimes().command()));
        rows.add(runtime("gateway", status.runtimes().gateway()));
        rows.add(List.of("workers", requireNonNullElse(status.workers(), 0) + " running"));
        Checkpoint head = requireNonNullElse(status.head(), new Checkpoint(0, ""));
        rows.add(List.of("log head", head.position() + ":" + head.hash()));
        rows.add(List.of("projection lag", status.projectionLag() + " events"));
        status.webhooks()
                .forEach(endpoint -> rows.add(List.of(
                        "webhook " + endpoint.name(),
                        endpoint.error() != null
                                ? "failing since "
                                        + Instant.ofEpochSecond(requireNonNullElse(endpoint.failingSince(), 0L) / 1000)
                                        + ". "
                                        + endpoint.error()
                                : "ok")));
        return rows;
    }

    private static List<String> runtime(String name, List<String> agents) {
        return List.of(
                name + " runtime",
                agents.isEmpty() ? "no agents" : String.join(", ", agents).replace("*", "any agent"));
    }
}

package dev.workboard.cli.server;

import static dev.workboard.cli.backend.Params.params;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.backend.RemoteBackend;
import dev.workboard.cli.subcommand.ClientCommand;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(
        description =
                "Show the server, the link to a Gateway, the runtimes, the webhooks, the log's head and the projection lag.")
public final class StatusCommand extends ClientCommand {
    @Override
    protected void run(Backend backend) {
        JsonNode status = backend.call("workboard.status", params());
        JsonNode link = status.path("link");
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(
                "server",
                backend instanceof RemoteBackend server
                        ? server.httpUrl() + ", version "
                                + status.path("version").asString()
                        : "not running"));
        if (status.path("nodes").asInt() > 1) {
            rows.add(List.of(
                    "nodes",
                    status.path("nodes").asInt() + ", and "
                            + (status.path("leader").asBoolean() ? "this one" : "another") + " leads"));
        }
        rows.add(List.of(
                "link",
                String.join(
                        " ",
                        link.path("state").asString(),
                        link.path("url").asString(""),
                        words(link.path("scopes")))));
        if (link.has("message")) {
            rows.add(List.of("", link.get("message").asString()));
        }
        status.path("runtimes")
                .forEachEntry((runtime, agents) -> rows.add(List.of(
                        runtime + " runtime",
                        agents.isEmpty() ? "no agents" : words(agents).replace("*", "any agent"))));
        rows.add(List.of("workers", status.path("workers").asInt() + " running"));
        rows.add(List.of(
                "log head",
                status.at("/head/position").asLong() + ":"
                        + status.at("/head/hash").asString()));
        rows.add(List.of("projection lag", status.path("projectionLag").asLong() + " events"));
        status.path("webhooks")
                .forEach(endpoint -> rows.add(List.of(
                        "webhook " + endpoint.path("name").asString(),
                        endpoint.has("error")
                                ? "failing since "
                                        + Instant.ofEpochSecond(
                                                endpoint.path("failingSince").asLong() / 1000) + ". "
                                        + endpoint.path("error").asString()
                                : "ok")));
        print(status, () -> terminal.printTable(rows));
    }

    private static String words(JsonNode list) {
        return list.valueStream().map(JsonNode::asString).collect(joining(", "));
    }
}

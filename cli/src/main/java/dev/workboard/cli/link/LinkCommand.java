package dev.workboard.cli.link;

import static dev.workboard.client.Rpc.params;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.RemoteBackend;
import dev.workboard.client.Rpcs;
import dev.workboard.domain.Values;
import dev.workboard.node.config.Settings;
import dev.workboard.node.config.SettingsReader;
import dev.workboard.openclaw.LinkStatus;
import dev.workboard.server.Server;
import dev.workboard.setup.GatewaySetup;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
        description =
                "Make a card wait for another; or link this Workboard to an OpenClaw Gateway, and print the MCP entries for its agents.",
        customSynopsis = {"workboard link [OPTIONS] PARENT CHILD", "   or: workboard link [OPTIONS] URL"})
public final class LinkCommand extends CardsOrGatewayCommand {
    @Option(
            names = "--token",
            paramLabel = "TOKEN",
            description = "The Gateway's token, needed until the device is paired. Default: OPENCLAW_GATEWAY_TOKEN.")
    @Nullable
    String token;

    @Option(
            names = "--admin",
            description =
                    "Ask the Gateway for admin scope, to run automation jobs and use folders outside its agents' workspaces.")
    boolean admin;

    @Option(
            names = "--wait",
            paramLabel = "SECONDS",
            description = "How long to wait for the Gateway's approval. Default: 300.")
    int wait = 300;

    @Option(
            names = "--mcp-url",
            paramLabel = "URL",
            description =
                    "Where the Gateway reaches our /mcp. Default: this server's own address. With TLS it must be given.")
    @Nullable
    String mcpUrl;

    @Option(names = "--new-keys", description = "Replace the agents' keys, if they have some.")
    boolean newKeys;

    public LinkCommand() {
        super(Rpcs.LINK_DEPENDENCY);
    }

    @Override
    void onGateway(Backend backend, String url) {
        String ours = mcpUrl != null ? mcpUrl : ownAddress(backend) + "/mcp";
        GatewaySetup setup = new GatewaySetup(backend, terminal::report);
        LinkStatus link = setup.link(
                params().put("url", url)
                        .put("admin", admin)
                        .put("token", Values.or(token, terminal.environment().get("OPENCLAW_GATEWAY_TOKEN"))),
                Duration.ofSeconds(wait));
        JsonNode entries = setup.mcpEntries(link.agents(), ours, newKeys);
        terminal.report(
                "Merge this into the Gateway's openclaw.json, and take \"workboard\" out of its tools.allow and tools.alsoAllow:");
        terminal.printJson(entries);
    }

    private String ownAddress(Backend backend) {
        Settings settings = connector().serverUrl().isEmpty()
                ? SettingsReader.read(folder(), terminal.environment())
                : Settings.DEFAULTS;
        // With TLS the data folder names only the plain port, which changes at each start.
        if (settings.tls().certificate() != null) {
            throw new CommandFailure(
                    "With TLS, say in --mcp-url where the Gateway reaches this server, such as https://workboard.example.com:18790/mcp.",
                    null);
        }
        return backend instanceof RemoteBackend server
                ? server.httpUrl()
                : "http://" + Server.DEFAULT_BIND + ":" + requireNonNullElse(settings.port(), Server.DEFAULT_PORT);
    }
}

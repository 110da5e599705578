package dev.workboard.server;

import dev.workboard.domain.workspace.WorkspaceAccess;
import dev.workboard.node.config.Settings;
import dev.workboard.node.config.SetupException;
import dev.workboard.openclaw.GatewayLink;
import dev.workboard.openclaw.front.FrontProxy;
import dev.workboard.openclaw.front.LocalMethods;
import dev.workboard.protocol.access.Caller;
import dev.workboard.protocol.access.Identity;
import dev.workboard.protocol.catalog.Catalog;
import dev.workboard.protocol.socket.ChangeEvents;
import dev.workboard.query.bus.Queries;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Opens the proxy before the Gateway, if the settings give it a port. */
final class FrontPort implements LocalMethods {
    private final Settings settings;
    private final Addresses addresses;
    private final GatewayLink link;
    private final ChangeEvents changes;
    private final Queries queries;
    private final Catalog catalog;
    private @Nullable FrontProxy front;

    FrontPort(
            Settings settings,
            Addresses addresses,
            GatewayLink link,
            ChangeEvents changes,
            Queries queries,
            Catalog catalog) {
        this.settings = settings;
        this.addresses = addresses;
        this.link = link;
        this.changes = changes;
        this.queries = queries;
        this.catalog = catalog;
    }

    void open() {
        Integer port = settings.front().port();
        if (port != null) {
            URI gateway = link.address()
                    .orElseThrow(() -> new SetupException(
                            "Front mode needs a Gateway. Run 'workboard link URL' first, or set gateway.url.", null));
            front = FrontProxy.start(
                    new InetSocketAddress(addresses.main.getAddress(), port),
                    addresses.tls::secure,
                    gateway,
                    settings,
                    this);
            addresses.frontListening(front.port());
        }
    }

    @Override
    public CompletableFuture<?> call(String method, Client client, JsonNode params) {
        WorkspaceAccess access =
                new Identity(null, settings).operator(client.scopes()).access();
        return catalog.call(method, new Caller(client.actor(), client.scopes(), access), params);
    }

    @Override
    public void onChange(Runnable listener) {
        changes.subscribe(change -> listener.run());
    }

    @Override
    public String epoch() {
        return queries.epoch();
    }

    void close() {
        if (front != null) {
            front.close();
        }
    }
}

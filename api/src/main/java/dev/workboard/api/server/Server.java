package dev.workboard.api.server;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.api.Logging;
import dev.workboard.api.Workboard;
import dev.workboard.api.access.Credentials;
import dev.workboard.api.access.Secret;
import dev.workboard.api.catalog.Catalog;
import dev.workboard.api.catalog.Services;
import dev.workboard.api.config.DataFolder;
import dev.workboard.api.config.Settings;
import dev.workboard.api.config.SettingsReader;
import dev.workboard.api.config.SetupException;
import dev.workboard.api.dashboard.FrameRoutes;
import dev.workboard.api.front.Front;
import dev.workboard.api.http.Routes;
import dev.workboard.api.metrics.Metrics;
import dev.workboard.api.runtime.CommandRuntime;
import dev.workboard.api.runtime.Runtimes;
import dev.workboard.api.socket.Gateway;
import dev.workboard.api.wire.Intake;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.Values;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ConfigurableApplicationContext;

/** A running Workboard server. */
public final class Server implements AutoCloseable {
    public static final int DEFAULT_PORT = 18790;
    public static final String DEFAULT_BIND = "127.0.0.1";

    private static final Logger LOG = LoggerFactory.getLogger(Server.class);

    /** What an operator chose. Port and address outrank the settings. */
    public record Options(
            DataFolder folder,
            Map<String, String> environment,
            @Nullable Integer port,
            @Nullable String bind,
            InstantSource clock) {}

    /** What {@link #close()} undoes, the latest first. */
    private final Deque<Runnable> started = new ArrayDeque<>();

    private volatile boolean ready;
    private String url = "";
    private @Nullable String frontUrl;

    private Server() {}

    /**
     * Returns when the server is ready.
     *
     * @param report is told of progress if that takes a while
     */
    public static Server start(Options options, Consumer<String> report) {
        Server server = new Server();
        try {
            server.open(options, report);
            return server;
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
    }

    private void open(Options options, Consumer<String> report) {
        DataFolder folder = options.folder();
        Settings settings = SettingsReader.read(folder, options.environment());
        InetSocketAddress address = address(options, settings);
        Tls tls = new Tls(settings.tls());
        if (settings.logFormat() == Settings.LogFormat.JSON) {
            Logging.useJson();
        }
        if (!tls.on() && !address.getAddress().isLoopbackAddress()) {
            LOG.warn(
                    "Listening on {} without TLS, so tokens cross the network in the clear. Set tls.certificate and tls.key, or put a proxy with TLS before it.",
                    address.getHostString());
        }
        own(folder);
        Metrics metrics = new Metrics();
        Workboard workboard = new Workboard(folder, settings, options.clock(), metrics);
        started.push(workboard::close);

        String token = folder.token(options.environment()).orElseGet(() -> folder.keepToken(Secret.random(24)));
        Credentials credentials = new Credentials(token, workboard);
        CompletableFuture<String> listening = new CompletableFuture<>();
        Services services = new Services(
                workboard,
                link -> new Runtimes(
                        settings,
                        new CommandRuntime(workboard, credentials, options.environment(), token, listening::join),
                        link.runtime(),
                        () -> link.address().isPresent()));
        started.push(services::close);
        services.dispatch().recover();
        Catalog catalog = new Catalog(services);
        Gateway gateway = new Gateway(workboard, catalog, credentials, services.announcer(), new Intake());
        metrics.watch(workboard, gateway);
        started.push(gateway::close);
        ConfigurableApplicationContext web = WebServer.start(
                address,
                tls,
                new WebServer.Widgets(
                        requireNonNullElse(settings.sandbox().port(), 0), new FrameRoutes(services, credentials)),
                gateway,
                new Routes(catalog, credentials, metrics, services.widgets(), () -> requireReady(workboard)));
        // Writes are drained and answered while the connections are still open.
        started.push(web::close);
        started.push(gateway::close);
        started.push(workboard.writer()::close);
        started.push(services::close);
        services.widgets().sandboxListensOn(WebServer.port(web, FrameRoutes.SANDBOX_CONNECTOR));
        url = url(tls.on(), address.getAddress(), WebServer.port(web, WebServer.MAIN));
        listening.complete(
                tls.on() ? url(false, InetAddress.getLoopbackAddress(), WebServer.port(web, WebServer.LOCAL)) : url);
        if (settings.front().port() != null) {
            URI behind = services.link()
                    .address()
                    .orElseThrow(() -> new SetupException(
                            "Front mode needs a Gateway. Run 'workboard link URL' first, or set gateway.url.", null));
            Front front = Front.start(
                    new InetSocketAddress(address.getAddress(), settings.front().port()),
                    tls::secure,
                    behind,
                    workboard,
                    catalog);
            started.push(front::close);
            frontUrl = url(tls.on(), address.getAddress(), front.port());
        }
        folder.publishAddress(listening.join());
        started.push(folder::withdrawAddress);
        workboard.catchUp(settings.logFormat() == Settings.LogFormat.JSON ? LOG::warn : report);
        services.start();
        ready = true;
    }

    private static InetSocketAddress address(Options options, Settings settings) {
        int port = requireNonNullElse(Values.or(options.port(), settings.port()), DEFAULT_PORT);
        String bind = requireNonNullElse(Values.or(options.bind(), settings.bind()), DEFAULT_BIND);
        try {
            return new InetSocketAddress(InetAddress.getByName(bind), port);
        } catch (UnknownHostException | IllegalArgumentException e) {
            throw new SetupException(
                    "Cannot listen on " + bind + ":" + port
                            + ": that is not an address of this machine and a port from 0 to 65535.",
                    e);
        }
    }

    private void own(DataFolder folder) {
        DataFolder.Lock serving = folder.tryServe()
                .orElseThrow(() -> new SetupException(
                        "Another server is already using " + folder.path()
                                + folder.address().map(at -> ", at " + at).orElse("")
                                + ". Stop it, or choose another folder with --data.",
                        null));
        started.push(serving::close);
        Optional<DataFolder.Lock> owned = folder.tryOwn();
        while (owned.isEmpty()) { // a CLI call has the folder open
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
            owned = folder.tryOwn();
        }
        started.push(owned.get()::close);
    }

    private static String url(boolean secure, InetAddress address, int port) {
        InetAddress host = address.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address;
        return (secure ? "https://" : "http://")
                + (host instanceof Inet6Address ? "[" + host.getHostAddress() + "]" : host.getHostAddress()) + ":"
                + port;
    }

    private void requireReady(Workboard workboard) {
        workboard.log().latest().join(); // fails while PostgreSQL is away
        Unavailable stuck = workboard.views().failure();
        if (stuck != null || !ready) {
            throw stuck != null ? stuck : new Unavailable("The server is building its views, or shutting down.", null);
        }
    }

    public String url() {
        return url;
    }

    /** The address that signs a browser in. The token is in its fragment, which no request carries. */
    public String page(String token) {
        return url + "/workboard#token=" + token;
    }

    public Optional<String> frontUrl() {
        return Optional.ofNullable(frontUrl);
    }

    @Override
    public synchronized void close() {
        ready = false;
        while (!started.isEmpty()) {
            started.pop().run();
        }
    }
}

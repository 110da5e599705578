package dev.workboard.server;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.log.EventLog;
import dev.workboard.node.Logging;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Settings;
import dev.workboard.node.config.SettingsReader;
import java.net.SocketException;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * A running Workboard server. Spring Boot builds its parts from the configurations named here, starts them in the order
 * of their {@link Stage}s, and stops them in reverse. Nothing is scanned or auto-configured, so that it starts quickly.
 */
public final class Server implements AutoCloseable {
    public static final int DEFAULT_PORT = 18790;
    public static final String DEFAULT_BIND = "127.0.0.1";

    /** What an operator chose. Port and address outrank the settings. */
    public record Options(
            DataFolder folder,
            Map<String, String> environment,
            @Nullable Integer port,
            @Nullable String bind,
            InstantSource clock) {}

    /** Takes a line of progress, while a start takes long. */
    public interface StartReport extends Consumer<String> {}

    private final Options options;
    private final StartReport report;
    private ConfigurableApplicationContext context;
    private volatile Addresses addresses;
    private boolean closed;

    private Server(Options options, StartReport report, ConfigurableApplicationContext context) {
        this.options = options;
        this.report = report;
        this.context = context;
        addresses = context.getBean(Addresses.class);
    }

    /** Returns when the server is ready. */
    public static Server start(Options options, StartReport report) {
        Server server = new Server(options, report, run(options, report));
        server.watchLog();
        server.context.getBean(Scheduler.class).execute(Preloading::forFirstCalls);
        return server;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // it logs its own failures
    private synchronized void watchLog() {
        context.getBean(EventLog.class)
                .diverged()
                .thenAcceptAsync(this::startAfresh, task -> new Thread(task, "workboard-restart").start());
    }

    /** Every cache, view and reaction may rest on writes that are gone. So all parts are made anew, and the start rebuilds the views and reconciles the branches. */
    private synchronized void startAfresh(String why) {
        Logger log = LoggerFactory.getLogger(Server.class);
        log.error("{} This node ends its workers, drops its caches and views, and starts afresh.", why);
        Options samePort = new Options(
                options.folder(), options.environment(), URI.create(url()).getPort(), options.bind(), options.clock());
        context.close();
        while (!closed) {
            try {
                context = run(samePort, report);
                addresses = context.getBean(Addresses.class);
                watchLog();
                return;
            } catch (RuntimeException e) {
                log.error("The node could not start afresh, and tries again: {}", e.getMessage());
                pause();
            }
        }
    }

    @SuppressWarnings("WaitNotInLoop") // waking early only brings the next try forward
    private void pause() {
        try {
            wait(Duration.ofSeconds(5).toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            closed = true;
        }
    }

    private static ConfigurableApplicationContext run(Options options, StartReport report) {
        Settings settings = SettingsReader.read(options.folder(), options.environment());
        if (settings.logFormat() == Settings.LogFormat.JSON) {
            Logging.useJson();
        }
        Addresses addresses = new Addresses(options, settings);
        // While Spring reads its configurations, which needs none of these, another core loads what the beans will wait
        // for.
        CompletableFuture<Void> loaded =
                CompletableFuture.runAsync(Preloading::forStart, task -> new Thread(task, "workboard-preload").start());
        SpringApplication application = new SpringApplication(
                StoreConfiguration.class,
                WorkersConfiguration.class,
                ProtocolConfiguration.class,
                ReactionsConfiguration.class,
                JettyConfiguration.class,
                LifeCycleConfiguration.class);
        application.setWebApplicationType(WebApplicationType.SERVLET);
        application.setBannerMode(Banner.Mode.OFF);
        application.setLogStartupInfo(false);
        application.setRegisterShutdownHook(false);
        // The default listeners would read application.properties from the working folder, and redo the logging.
        application.setListeners(List.of());
        application.addInitializers(context -> Map.of(
                        "options",
                        options,
                        "folder",
                        options.folder(),
                        "clock",
                        options.clock(),
                        "settings",
                        settings,
                        "addresses",
                        addresses,
                        "report",
                        report)
                .forEach(context.getBeanFactory()::registerSingleton));
        // No bean is made before that has ended, since two threads that initialise the same classes can deadlock.
        application.addInitializers(context -> context.getBeanFactory()
                .registerSingleton("preloaded", (BeanFactoryPostProcessor) beans -> loaded.join()));
        try {
            return application.run();
        } catch (RuntimeException e) {
            throw inOwnWords(e, addresses);
        }
    }

    /** Spring wraps a failure in the names of its beans, which say nothing to an operator. */
    private static RuntimeException inOwnWords(RuntimeException failure, Addresses addresses) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SocketException taken) {
                return addresses.cannotListen(taken);
            }
            if (cause instanceof RuntimeException own
                    && own.getClass().getName().startsWith("dev.workboard.")) {
                return own;
            }
        }
        return failure;
    }

    public String url() {
        return addresses.url();
    }

    /** The address that signs a browser in. The token is in its fragment, which no request carries. */
    public String page(String token) {
        return url() + "/workboard#token=" + token;
    }

    public Optional<String> frontUrl() {
        return addresses.frontUrl();
    }

    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
        context.close();
    }
}

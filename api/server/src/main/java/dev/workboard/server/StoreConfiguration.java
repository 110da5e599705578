package dev.workboard.server;

import dev.workboard.command.Writer;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.log.EventLog;
import dev.workboard.node.Scrubber;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.Settings;
import dev.workboard.node.config.SetupException;
import dev.workboard.projection.Views;
import dev.workboard.protocol.access.Secret;
import dev.workboard.protocol.metrics.Metrics;
import dev.workboard.query.bus.Queries;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DependsOn;
import org.springframework.context.annotation.Import;

/** The data folder and what is opened on it. Spring closes each of these after all that use it. */
@Configuration(proxyBeanMethods = false)
@Import({Scheduler.class, Metrics.class, Cluster.class, Scrubber.class})
class StoreConfiguration {
    @Bean
    DataFolder.Lock servingLock(DataFolder folder) {
        return folder.tryServe()
                .orElseThrow(() -> new SetupException(
                        "Another server is already using " + folder.path()
                                + folder.address().map(at -> ", at " + at).orElse("")
                                + ". Stop it, or choose another folder with --data.",
                        null));
    }

    /** Waits for a CLI call that has the folder open. */
    @Bean
    @DependsOn("servingLock")
    DataFolder.Lock owningLock(DataFolder folder) {
        Optional<DataFolder.Lock> owned = folder.tryOwn();
        while (owned.isEmpty()) {
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
            owned = folder.tryOwn();
        }
        return owned.get();
    }

    @Bean
    @DependsOn("owningLock")
    EventLog log(DataFolder folder) {
        return EventLog.open(folder.database());
    }

    @Bean
    LiveSettings liveSettings(Server.Options options, Settings settings) {
        return new LiveSettings(options.folder(), options.environment(), settings);
    }

    @Bean(initMethod = "start")
    Views views(DataFolder folder, EventLog log, Scheduler scheduler) {
        return new Views(folder.views(), log, scheduler);
    }

    @Bean
    Writer writer(EventLog log, InstantSource clock, Metrics metrics) {
        return Writer.start(log, clock, () -> UUID.randomUUID().toString(), metrics);
    }

    @Bean
    @DependsOn("owningLock")
    OwnerToken ownerToken(Server.Options options, DataFolder folder) {
        return new OwnerToken(folder.token(options.environment()).orElseGet(() -> folder.keepToken(Secret.random(24))));
    }

    @Bean
    Queries queries(Views views, EventLog log, InstantSource clock) {
        return new Queries(views, log, clock);
    }
}

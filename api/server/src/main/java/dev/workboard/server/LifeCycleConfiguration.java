package dev.workboard.server;

import dev.workboard.command.Writer;
import dev.workboard.dashboards.WidgetHost;
import dev.workboard.log.EventLog;
import dev.workboard.node.ViewsCatchUp;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Settings;
import dev.workboard.node.reaction.Reaction;
import dev.workboard.projection.Views;
import dev.workboard.protocol.metrics.Metrics;
import dev.workboard.protocol.socket.Connections;
import dev.workboard.query.bus.Queries;
import dev.workboard.web.FrameRoutes;
import dev.workboard.workers.dispatch.Dispatch;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** What happens at each {@link Stage} of a server's start and stop. */
@Configuration(proxyBeanMethods = false)
@Import({ReadinessProbe.class, Leadership.class, FrontPort.class})
class LifeCycleConfiguration {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);

    @Bean
    SmartLifecycle reactionsStage(List<Reaction> reactions) {
        List<Reaction> ofThisNode =
                reactions.stream().filter(reaction -> !reaction.isDurable()).toList();
        return Stage.REACTIONS.of(() -> ofThisNode.forEach(Reaction::start), () -> ofThisNode.forEach(Reaction::close));
    }

    @Bean
    SmartLifecycle gaugesStage(Metrics metrics, EventLog log, Views views, Queries queries, Connections connections) {
        return Stage.GAUGES.of(() -> metrics.watch(log, views, queries, connections), () -> {});
    }

    @Bean
    SmartLifecycle recoveryStage(Dispatch dispatch) {
        return Stage.RECOVERY.of(dispatch::recover, () -> {});
    }

    @Bean
    SmartLifecycle connectionsStage(
            ApplicationContext context, Addresses addresses, WidgetHost widgets, Connections connections) {
        return Stage.CONNECTIONS.of(
                () -> {
                    widgets.sandboxListensOn(JettyConfiguration.port(context, FrameRoutes.SANDBOX_CONNECTOR));
                    addresses.listening(
                            JettyConfiguration.port(context, JettyConfiguration.MAIN),
                            JettyConfiguration.port(context, JettyConfiguration.LOCAL));
                },
                connections::close);
    }

    @Bean
    SmartLifecycle writesStage(Writer writer) {
        return Stage.WRITES.of(() -> {}, writer::close);
    }

    @Bean
    SmartLifecycle frontStage(FrontPort front) {
        return Stage.FRONT.of(front::open, front::close);
    }

    @Bean
    SmartLifecycle workStage(
            DataFolder folder,
            Addresses addresses,
            Settings settings,
            Server.StartReport report,
            Views views,
            Leadership leadership) {
        return Stage.WORK.of(
                () -> {
                    folder.publishAddress(addresses.localUrl());
                    ViewsCatchUp.await(views, settings.logFormat() == Settings.LogFormat.JSON ? LOG::warn : report);
                    leadership.start();
                },
                () -> {
                    folder.withdrawAddress();
                    leadership.stop();
                });
    }

    @Bean
    SmartLifecycle readyStage(ReadinessProbe readiness) {
        return Stage.READY.of(() -> readiness.serving(true), () -> readiness.serving(false));
    }
}

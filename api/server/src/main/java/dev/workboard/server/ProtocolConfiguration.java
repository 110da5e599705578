package dev.workboard.server;

import dev.workboard.command.Writer;
import dev.workboard.dashboards.WidgetHost;
import dev.workboard.log.EventLog;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.reaction.Reaction;
import dev.workboard.protocol.AllOperations;
import dev.workboard.protocol.access.Credentials;
import dev.workboard.protocol.agent.AgentOperations;
import dev.workboard.protocol.catalog.Catalog;
import dev.workboard.protocol.catalog.Operations;
import dev.workboard.protocol.dashboard.AppOperations;
import dev.workboard.protocol.dashboard.BridgeOperations;
import dev.workboard.protocol.dashboard.ChatOperations;
import dev.workboard.protocol.dashboard.DashboardOperations;
import dev.workboard.protocol.dashboard.DashboardTools;
import dev.workboard.protocol.dispatch.DispatchOperations;
import dev.workboard.protocol.dispatch.SlashCommand;
import dev.workboard.protocol.fleet.FleetOperations;
import dev.workboard.protocol.gate.BaselineOperations;
import dev.workboard.protocol.gate.GateOperations;
import dev.workboard.protocol.gate.GitCalls;
import dev.workboard.protocol.gate.OversightOperations;
import dev.workboard.protocol.gate.TakeoverOperations;
import dev.workboard.protocol.history.HistoryOperations;
import dev.workboard.protocol.history.RedactionOperations;
import dev.workboard.protocol.http.Routes;
import dev.workboard.protocol.key.KeyOperations;
import dev.workboard.protocol.link.LinkOperations;
import dev.workboard.protocol.metrics.Metrics;
import dev.workboard.protocol.repository.ForgeOperations;
import dev.workboard.protocol.repository.RepositoryOperations;
import dev.workboard.protocol.session.SessionOperations;
import dev.workboard.protocol.signin.SignIn;
import dev.workboard.protocol.socket.ChangeEvents;
import dev.workboard.protocol.socket.Connections;
import dev.workboard.protocol.socket.SocketEndpoint;
import dev.workboard.protocol.status.StatusOperations;
import dev.workboard.protocol.webhook.WebhookOperations;
import dev.workboard.web.FrameRoutes;
import dev.workboard.web.WebFiles;
import dev.workboard.webhooks.Webhooks;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletRegistration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.web.servlet.ServletContextInitializer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The catalog with its groups of operations, and the transports that serve it. */
@Configuration(proxyBeanMethods = false)
@Import({
    DispatchOperations.class,
    AgentOperations.class,
    GateOperations.class,
    GitCalls.class,
    TakeoverOperations.class,
    OversightOperations.class,
    BaselineOperations.class,
    ForgeOperations.class,
    FleetOperations.class,
    WebhookOperations.class,
    HistoryOperations.class,
    RepositoryOperations.class,
    RedactionOperations.class,
    SessionOperations.class,
    StatusOperations.class,
    LinkOperations.class,
    SlashCommand.class,
    DashboardOperations.class,
    BridgeOperations.class,
    AppOperations.class,
    DashboardTools.class,
    ChatOperations.class,
    SignIn.class,
    Catalog.class,
    WidgetHost.class,
    ChangeEvents.class,
    Connections.class,
    SocketEndpoint.class,
    FrameRoutes.class
})
class ProtocolConfiguration {
    @Bean
    Operations operations() {
        return AllOperations.DECLARED;
    }

    @Bean
    KeyOperations keyOperations(@Qualifier("revocation") Reaction revocation) {
        return new KeyOperations(revocation::caughtUp);
    }

    @Bean
    Webhooks webhooks(
            LiveSettings settings,
            EventLog log,
            Writer writer,
            InstantSource clock,
            Cluster cluster,
            Addresses addresses) {
        return new Webhooks(settings, log, writer, clock, cluster, addresses::url);
    }

    @Bean
    Credentials credentials(OwnerToken token, LiveSettings settings, InstantSource clock, EventLog log) {
        return new Credentials(token.text(), settings, clock, log);
    }

    @Bean
    ServletContextInitializer servlets(
            Catalog catalog,
            Credentials credentials,
            SignIn signIn,
            Metrics metrics,
            WidgetHost widgets,
            ReadinessProbe readiness) {
        Map<String, Servlet> servlets =
                new HashMap<>(new Routes(catalog, credentials, signIn, metrics, readiness::require).servlets());
        servlets.putAll(WebFiles.servlets(widgets));
        return context -> servlets.forEach((path, servlet) -> {
            ServletRegistration.Dynamic registration = context.addServlet(path, servlet);
            registration.setAsyncSupported(true);
            registration.addMapping(path);
        });
    }
}

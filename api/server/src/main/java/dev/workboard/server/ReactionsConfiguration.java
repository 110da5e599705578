package dev.workboard.server;

import dev.workboard.command.Writer;
import dev.workboard.delivery.gate.Gatekeeper;
import dev.workboard.log.EventLog;
import dev.workboard.node.cluster.Broadcaster;
import dev.workboard.node.reaction.Reaction;
import dev.workboard.projection.Views;
import dev.workboard.protocol.key.KeyRevocation;
import dev.workboard.protocol.socket.ChangeEvents;
import dev.workboard.protocol.socket.Connections;
import dev.workboard.protocol.socket.DashboardEvents;
import dev.workboard.protocol.socket.RedactionEvents;
import dev.workboard.workers.dispatch.ClaimWaiters;
import dev.workboard.workers.dispatch.Dispatch;
import dev.workboard.workers.dispatch.WorkerOutput;
import dev.workboard.workers.fleet.Runners;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Everything that happens because of an event. Each reaction is an event processor on the log. */
@Configuration(proxyBeanMethods = false)
class ReactionsConfiguration {
    /** Offers a card that may have become ready to the agents that wait, and to the boards that dispatch themselves. */
    @Bean
    Reaction offerWork(EventLog log, ClaimWaiters claimWaiters, Dispatch dispatch) {
        return Reaction.toLatest("offer-work", log, claimWaiters, dispatch.automatic());
    }

    @Bean
    Reaction abortWorkers(EventLog log, Dispatch dispatch) {
        return Reaction.toEach("abort-workers", log, dispatch.supervisor());
    }

    @Bean
    Reaction revocation(EventLog log, Connections connections, ClaimWaiters claimWaiters, Runners runners) {
        return Reaction.toEach("revocation", log, new KeyRevocation(connections, claimWaiters), runners);
    }

    @Bean
    Reaction announceChanges(EventLog log, ChangeEvents changes) {
        return Reaction.toLatest("announce-changes", log, changes);
    }

    @Bean
    Reaction announceDashboards(EventLog log, Broadcaster broadcaster) {
        return Reaction.toEach("announce-dashboards", log, new DashboardEvents(log, broadcaster));
    }

    @Bean
    Reaction announceRedactions(EventLog log, Views views, Broadcaster broadcaster) {
        return Reaction.toLatest("announce-redactions", log, new RedactionEvents(views, broadcaster));
    }

    @Bean
    Reaction deleteWorkerOutput(EventLog log, Writer writer, WorkerOutput output) {
        return Reaction.durable("delete-worker-output", log, writer, output);
    }

    @Bean
    Reaction keepGate(EventLog log, Gatekeeper gatekeeper) {
        return Reaction.toLatest("keep-gate", log, gatekeeper);
    }
}

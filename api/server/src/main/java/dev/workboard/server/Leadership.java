package dev.workboard.server;

import dev.workboard.delivery.gate.Gatekeeper;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.reaction.Reaction;
import dev.workboard.openclaw.GatewayLink;
import dev.workboard.webhooks.Webhooks;
import dev.workboard.workers.dispatch.Dispatch;
import dev.workboard.workers.dispatch.WorkerOutput;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Starts the work that a server does by itself, and hands the leader's part of it on when the lead changes. */
@SuppressWarnings("FutureReturnValueIgnored") // the link reports how its attempts go
final class Leadership {
    private final Cluster cluster;
    private final Dispatch dispatch;
    private final GatewayLink link;
    private final WorkerOutput output;
    private final Gatekeeper gatekeeper;
    private final Webhooks webhooks;
    private final List<Reaction> durable;

    Leadership(
            Cluster cluster,
            Dispatch dispatch,
            GatewayLink link,
            WorkerOutput output,
            Gatekeeper gatekeeper,
            Webhooks webhooks,
            List<Reaction> reactions) {
        this.webhooks = webhooks;
        this.gatekeeper = gatekeeper;
        this.cluster = cluster;
        this.dispatch = dispatch;
        this.link = link;
        this.output = output;
        this.durable = reactions.stream().filter(Reaction::isDurable).toList();
    }

    void start() {
        webhooks.enlist();
        if (cluster.shared()) {
            output.deleteThatOfDeletedCards();
            cluster.join(leads -> dispatch.changeLead(leads, leads ? this::lead : this::standBy));
            dispatch.awaitTurn(); // so that a node which leads from the start has the link before its first call
        } else {
            CompletableFuture<Void> connecting = lead();
            // A run that ended meanwhile must get its outcome before its lapsed claim can fail it.
            if (dispatch.workers() > 0) {
                connecting.completeOnTimeout(null, 10, TimeUnit.SECONDS).join();
            }
        }
        dispatch.startTimers();
        gatekeeper.start();
    }

    /** Completes when the first attempt to reach the Gateway is over. */
    private CompletableFuture<Void> lead() {
        durable.forEach(Reaction::start);
        webhooks.lead(true);
        gatekeeper.wake();
        return link.start();
    }

    private void standBy() {
        link.standBy();
        durable.forEach(Reaction::close);
        webhooks.lead(false);
    }

    /** Ends this node's workers while the writer can still record how they ended. */
    void stop() {
        gatekeeper.close();
        dispatch.close();
        link.close();
        durable.forEach(Reaction::close);
        webhooks.lead(false);
    }
}

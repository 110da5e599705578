package dev.workboard.protocol.status;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.workboard.delivery.git.GitIdentity;
import dev.workboard.log.Checkpoint;
import dev.workboard.log.EventLog;
import dev.workboard.log.LogTables;
import dev.workboard.node.Version;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.openclaw.GatewayLink;
import dev.workboard.openclaw.LinkStatus;
import dev.workboard.projection.Views;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Signature;
import dev.workboard.webhooks.Endpoint;
import dev.workboard.webhooks.Webhooks;
import dev.workboard.workers.dispatch.Dispatch;
import dev.workboard.workers.runtime.Runtimes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The operations {@code health} and {@code status}, which say that the server runs and what state it is in. */
public final class StatusOperations implements OperationGroup {
    public record NodeStatus(
            String version,
            LinkStatus link,
            Runtimes.AgentsByRuntime runtimes,
            @Nullable Integer workers,
            @Nullable Checkpoint head,
            long projectionLag,
            int nodes,
            boolean leader,
            @Nullable String ownerName,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Endpoint.Health> webhooks) {}

    private final LiveSettings settings;
    private final EventLog log;
    private final Views views;
    private final Cluster cluster;
    private final Dispatch dispatch;
    private final GatewayLink link;
    private final Webhooks webhooks;
    private @Nullable CompletableFuture<Optional<String>> ownerName;

    public StatusOperations(
            LiveSettings settings,
            EventLog log,
            Views views,
            Cluster cluster,
            Dispatch dispatch,
            GatewayLink link,
            Webhooks webhooks) {
        this.webhooks = webhooks;
        this.settings = settings;
        this.log = log;
        this.views = views;
        this.cluster = cluster;
        this.dispatch = dispatch;
        this.link = link;
    }

    public static void declareHealth(Declarations<?> all) {
        all.read(Signature.NONE, call -> CompletableFuture.completedFuture(Map.of("ok", true, "ts", call.now())))
                .answering(Answer.with("ok", Boolean.class).and("ts", Long.class))
                .gatewayMethod("health", "Answers while the server runs.");
    }

    public static void declare(Declarations<StatusOperations> all) {
        all.read(Signature.NONE, StatusOperations::status)
                .withinBoards()
                .answering(NodeStatus.class)
                .method(
                        "status",
                        "`{version, link, runtimes, workers, head, projectionLag, nodes, leader, ownerName?, webhooks?}`, of the node that answers. The link's `state` is `unlinked`, `connected`, `pairing`, `refused` or `down`. A limited key gets no `workers` and no `head`.");
    }

    /** Returns the name that Git has for the user who runs the server. It is looked up once. */
    private synchronized CompletableFuture<Optional<String>> ownerName() {
        if (ownerName == null) {
            ownerName = CompletableFuture.supplyAsync(() -> GitIdentity.nameOfUser(settings.environment()));
        }
        return ownerName;
    }

    /** Answers without waiting for the views, since their lag is part of the answer. */
    private CompletableFuture<?> status(Invocation call) {
        boolean limited = call.caller().actor().boardAccess().isLimited();
        return ownerName()
                .thenCompose(known -> link.leadersStatus())
                .thenCombine(
                        webhooks.health(),
                        (linked, endpoints) -> new NodeStatus(
                                Version.NUMBER,
                                linked,
                                Runtimes.agentsByRuntime(settings.now(), linked.agents()),
                                limited ? null : dispatch.workers(),
                                limited ? null : log.read(LogTables::head),
                                views.lag(),
                                cluster.size(),
                                cluster.leads(),
                                call.caller().isOwner() ? ownerName().join().orElse(null) : null,
                                limited ? List.of() : endpoints));
    }
}

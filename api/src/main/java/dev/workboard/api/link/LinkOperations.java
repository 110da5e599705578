package dev.workboard.api.link;

import static dev.workboard.api.param.Signature.needing;

import dev.workboard.api.Version;
import dev.workboard.api.Workboard;
import dev.workboard.api.catalog.Declarations;
import dev.workboard.api.catalog.Invocation;
import dev.workboard.api.config.Settings;
import dev.workboard.api.param.Param;
import dev.workboard.api.param.Params;
import dev.workboard.api.param.Signature;
import dev.workboard.api.runtime.Runtimes;
import dev.workboard.api.wire.Failure;
import dev.workboard.domain.Refusal;
import dev.workboard.log.Checkpoint;
import dev.workboard.log.LogTables;
import java.util.concurrent.CompletableFuture;

/** Linking to a Gateway, and how the server stands. */
public final class LinkOperations {
    private static final Param<String> ADDRESS =
            Params.text("url", 2000, "Such as `ws://127.0.0.1:18789`.").map(LinkOperations::address);
    private static final Param<String> SHARED_TOKEN =
            Params.text("token", 2000, "The Gateway's token. It is kept only until the device is paired.");
    private static final Param<Boolean> ADMIN = Params.flag("admin", "Ask for `operator.admin` too.");

    private record Standing(
            String version,
            LinkStatus link,
            Runtimes.Routes runtimes,
            int workers,
            Checkpoint head,
            long projectionLag,
            int nodes,
            boolean leader) {}

    private LinkOperations() {}

    public static void declare(Declarations all) {
        all.read(Signature.NONE, LinkOperations::status)
                .method(
                        "status",
                        "`{version, link, runtimes, workers, head, projectionLag, nodes, leader}`, of the node that answers. The link's `state` is `unlinked`, `connected`, `pairing`, `refused` or `down`.");
        all.admin(
                        needing(ADDRESS).and(SHARED_TOKEN, ADMIN),
                        call -> linkOf(call)
                                .link(call.require(ADDRESS), call.get(SHARED_TOKEN), call.get(ADMIN, false)))
                .onLeader()
                .method(
                        "gateway.link",
                        "The link, as in `status`. Owner only. The address is kept if the state is `connected` or `pairing`.");
        all.admin(needing(ADDRESS), call -> linkOf(call).unlink(call.require(ADDRESS)))
                .onLeader()
                .method(
                        "gateway.unlink",
                        "The link, as in `status`. Owner only. Stops the workers on the Gateway, and forgets the device key.");
    }

    /** It does not wait for the views, as their lag is part of the answer. */
    private static CompletableFuture<?> status(Invocation call) {
        Workboard workboard = call.workboard();
        return call.services()
                .link()
                .leadersStatus()
                .thenApply(link -> new Standing(
                        Version.NUMBER,
                        link,
                        Runtimes.routes(workboard.settings(), link.agents()),
                        call.dispatch().workers(),
                        workboard.log().read(LogTables::head),
                        workboard.views().lag(),
                        workboard.cluster().size(),
                        workboard.cluster().leads()));
    }

    private static GatewayLink linkOf(Invocation call) {
        if (!call.caller().isOwner()) {
            throw Failure.forbidden("Only the holder of the owner token can change the link.")
                    .rejection();
        }
        return call.services().link();
    }

    private static String address(String given) {
        try {
            return Settings.Gateway.socketAddress(given).toString();
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid("url must be a Gateway's address, such as ws://127.0.0.1:18789.");
        }
    }
}

package dev.workboard.protocol.link;

import static dev.workboard.protocol.param.Signature.needing;

import dev.workboard.domain.Refusal;
import dev.workboard.node.config.Settings;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.openclaw.GatewayLink;
import dev.workboard.openclaw.LinkStatus;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;

/** The operations that link to a Gateway and unlink from it. */
public final class LinkOperations implements OperationGroup {
    private static final Param<String> ADDRESS =
            Params.text("url", 2000, "Such as `ws://127.0.0.1:18789`.").map(LinkOperations::address);
    private static final Param<String> SHARED_TOKEN =
            Params.text("token", 2000, "The Gateway's token. It is kept only until the device is paired.");
    private static final Param<Boolean> ADMIN = Params.flag("admin", "Ask for `operator.admin` too.");

    private final GatewayLink link;

    public LinkOperations(GatewayLink link) {
        this.link = link;
    }

    public static void declare(Declarations<LinkOperations> all) {
        all.admin(
                        needing(ADDRESS).and(SHARED_TOKEN, ADMIN),
                        (group, call) -> group.linkForOwner(call)
                                .link(call.require(ADDRESS), call.get(SHARED_TOKEN), call.get(ADMIN, false)))
                .onLeader()
                .answering(LinkStatus.class)
                .method(
                        "gateway.link",
                        "The link, as in `status`. Owner only. The address is kept if the state is `connected` or `pairing`.");
        all.admin(needing(ADDRESS), (group, call) -> group.linkForOwner(call).unlink(call.require(ADDRESS)))
                .onLeader()
                .answering(LinkStatus.class)
                .method(
                        "gateway.unlink",
                        "The link, as in `status`. Owner only. Stops the workers on the Gateway, and forgets the device key.");
    }

    private GatewayLink linkForOwner(Invocation call) {
        if (!call.caller().isOwner()) {
            throw Failure.forbidden(RequestFault.OWNER_ONLY, "Only the holder of the owner token can change the link.")
                    .rejection();
        }
        return link;
    }

    private static String address(String given) {
        try {
            return Settings.Gateway.socketAddress(given).toString();
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid("url", "url must be a Gateway's address, such as ws://127.0.0.1:18789.");
        }
    }
}

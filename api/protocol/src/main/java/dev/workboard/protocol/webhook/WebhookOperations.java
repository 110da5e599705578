package dev.workboard.protocol.webhook;

import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import dev.workboard.webhooks.Webhooks;
import org.jspecify.annotations.Nullable;

/** The operation that tries an endpoint. */
public record WebhookOperations(Webhooks webhooks) implements OperationGroup {
    private static final Param<String> NAME = Params.text("name", 200, "Its name in the settings.");

    public record Tried(boolean delivered, @Nullable String error) {}

    public static void declare(Declarations<WebhookOperations> all) {
        all.admin(
                        Signature.needing(NAME),
                        (group, call) -> group.webhooks
                                .test(call.require(NAME))
                                .thenApply(error -> new Tried(error.isEmpty(), error.orElse(null))))
                .answering(Tried.class)
                .method(
                        "webhooks.test",
                        "`{delivered, error?}`. Sends the endpoint a sample, of the type `webhook.test`.");
    }
}

package dev.workboard.command.notification;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.notification.Cursor;
import dev.workboard.domain.notification.Subscription;
import dev.workboard.domain.notification.SubscriptionEvent.CursorAdvanced;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Moves a subscription's cursor, unless another reader has moved it first: then the answer is empty, and the caller
 * reads again. So no notification is handed out twice.
 */
public record AdvanceCursor(String id, @Nullable Cursor from, Cursor to) implements Command<Optional<Subscription>> {
    @Override
    public Optional<Subscription> run(Call call) {
        Subscription subscription = call.find(Subscription.STREAM, id);
        if (subscription == null) {
            throw Refusal.notFound(Refusal.Reason.SUBSCRIPTION_NOT_FOUND, "subscription", id);
        }
        SubscriptionOwners.requireOwn(call, id);
        return Objects.equals(subscription.cursor(), from)
                ? Optional.ofNullable(call.write(Subscription.STREAM, id, List.of(new CursorAdvanced(to))))
                : Optional.empty();
    }
}

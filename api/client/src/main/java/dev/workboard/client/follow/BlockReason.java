package dev.workboard.client.follow;

import dev.workboard.domain.card.Comment;
import dev.workboard.domain.card.Notification;
import dev.workboard.domain.card.RecentEvent;
import dev.workboard.domain.card.Status;
import dev.workboard.query.card.CardView;
import java.util.Optional;

/** Finds out why a card is blocked. */
public final class BlockReason {
    private BlockReason() {}

    /** A failure's notification is cut short, so the comment that it begins is preferred. */
    public static String of(CardView card) {
        long movedAt = card.events().stream()
                .filter(event -> event.toStatus() == Status.BLOCKED && event.fromStatus() != Status.BLOCKED)
                .mapToLong(RecentEvent::at)
                .max()
                .orElse(0);
        return Optional.ofNullable(card.metadata())
                .flatMap(metadata -> metadata.notifications().stream()
                        .filter(news -> news.kind() == Notification.Kind.FAILED && news.createdAt() >= movedAt)
                        .reduce((earlier, later) -> later)
                        .map(news -> metadata.comments().stream()
                                .filter(comment -> comment.createdAt() == news.createdAt())
                                .reduce((earlier, later) -> later)
                                .map(Comment::body)
                                .orElse(news.message())))
                .orElse("it was moved there, with no reason given.");
    }
}

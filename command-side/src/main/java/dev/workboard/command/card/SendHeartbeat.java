package dev.workboard.command.card;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Comment;
import dev.workboard.domain.card.RecordEvent;
import java.util.List;

/** Renews a claim for its holder, and tells them what people have written on the card since their last heartbeat. */
public record SendHeartbeat(RenewClaim renewal) implements Command<SendHeartbeat.Heard> {
    /** A heartbeat looks back over at most this many comments. */
    private static final int LOOKED_AT = 100;

    public record NewComment(String author, String body, long createdAt) {}

    public record Heard(
            Card card,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<NewComment> newComments) {}

    @Override
    public Heard run(Call call) {
        List<NewComment> comments = newComments(call, call.card(renewal.id()));
        return new Heard(renewal.run(call), comments);
    }

    private static List<NewComment> newComments(Call call, Card card) {
        List<Comment> latest = Values.latest(card.records().comments(), 1);
        if (card.claim() == null
                || latest.isEmpty()
                || latest.get(0).createdAt() < card.claim().claimedAt()) {
            return List.of();
        }
        return call.log().commentsSinceHeartbeat(Card.STREAM.stream(card.id().value()), LOOKED_AT).stream()
                .filter(entry -> entry.envelope().actor().type() == Actor.Type.OPERATOR)
                .map(entry -> new NewComment(
                        entry.envelope().actor().id(),
                        ((RecordEvent.CommentAdded) entry.event()).body(),
                        entry.envelope().at()))
                .toList();
    }

    @Override
    public Class<?> commandType() {
        return RenewClaim.class;
    }
}

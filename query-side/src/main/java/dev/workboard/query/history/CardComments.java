package dev.workboard.query.history;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.domain.Actor;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Comment;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All comments of a card, each with the actor of the event that added it. */
public record CardComments(CardId id) implements Query<List<CardComments.Authored>> {
    public record Authored(
            @JsonUnwrapped Comment comment, @Nullable Actor author) {}

    @Override
    public List<Authored> run(Lookup views) {
        List<Comment> comments = views.card(id).records().comments();
        Map<String, Actor> authors = views.log()
                .read(log -> log.firstActorsNaming(
                        Card.STREAM.stream(id.value()),
                        comments.stream().map(Comment::id).collect(Collectors.toSet())));
        return comments.stream()
                .map(comment -> new Authored(comment, authors.get(comment.id())))
                .toList();
    }
}

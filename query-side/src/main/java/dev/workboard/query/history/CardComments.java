package dev.workboard.query.history;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Comment;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The latest comments of a card, oldest first, each with the actor of the event that added it.
 *
 * @param before the id of a comment, to get only those that came before it
 */
public record CardComments(CardId id, @Nullable String before, int limit, PointInTime moment)
        implements Query<CardComments.Page> {
    public record Authored(
            @JsonUnwrapped Comment comment, @Nullable Actor author) {}

    /** {@code nextBefore} is given if there are earlier comments, and is the {@code before} that gets them. */
    public record Page(
            List<Authored> comments,
            boolean hasMore,
            @Nullable String nextBefore) {}

    @Override
    public Page run(Lookup views) {
        List<Comment> found = oneMoreThanAsked(views);
        List<Comment> comments = Values.latest(found, limit);
        Map<String, Actor> authors = views.logOf(id)
                .read(log -> log.firstActorsNaming(
                        Card.STREAM.stream(id.value()),
                        comments.stream().map(Comment::id).collect(Collectors.toSet())));
        boolean hasMore = found.size() > limit;
        return new Page(
                comments.stream()
                        .map(comment -> new Authored(comment, authors.get(comment.id())))
                        .toList(),
                hasMore,
                hasMore ? comments.get(0).id() : null);
    }

    /** The card's state carries its latest comments, and a view holds the earlier ones. */
    private List<Comment> oneMoreThanAsked(Lookup views) {
        List<Comment> carried = (moment.equals(PointInTime.NOW) ? views.card(id) : new CardAt(id, moment).run(views))
                .records()
                .comments();
        if (carried.isEmpty() && !moment.equals(PointInTime.NOW)) {
            return carried;
        }
        List<String> carriedIds = carried.stream().map(Comment::id).toList();
        int end = before == null ? carried.size() : carriedIds.indexOf(before);
        List<Comment> found = new ArrayList<>(views.sql()
                .list(
                        "SELECT body FROM earlier_comments WHERE card = ? AND number < ? AND id NOT IN (SELECT value FROM json_each(?)) ORDER BY number DESC LIMIT ?",
                        row -> Json.MAPPER.readValue(row.getBytes(1), Comment.class),
                        id.value(),
                        end < 0
                                ? numberOfEarlier(views, before).orElseThrow(CardComments::unknownComment)
                                : firstCarried(views, carriedIds),
                        Json.MAPPER.writeValueAsString(carriedIds), // a patch may have brought an earlier comment back
                        Math.max(0, limit + 1 - Math.max(end, 0))));
        Collections.reverse(found);
        found.addAll(carried.subList(0, Math.max(end, 0)));
        return found;
    }

    /** The comments that a past card carried may have joined the earlier ones since. */
    private long firstCarried(Lookup views, List<String> carriedIds) {
        return moment.equals(PointInTime.NOW)
                ? Long.MAX_VALUE
                : numberOfEarlier(views, carriedIds.get(0)).orElse(Long.MAX_VALUE);
    }

    private Optional<Long> numberOfEarlier(Lookup views, @Nullable String commentId) {
        return views.sql()
                .first(
                        "SELECT number FROM earlier_comments WHERE card = ? AND id = ?",
                        row -> row.getLong(1),
                        id.value(),
                        commentId);
    }

    private static Refusal unknownComment() {
        return Refusal.invalid(
                "before", "before names no comment of this card. Leave it out to start from the latest.");
    }
}

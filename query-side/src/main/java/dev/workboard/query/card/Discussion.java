package dev.workboard.query.card;

import dev.workboard.domain.Actor;
import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Comment;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.PlanEvent;
import dev.workboard.domain.card.RecordEvent;
import dev.workboard.domain.card.Records;
import dev.workboard.domain.card.WorkEvent;
import dev.workboard.log.Entry;
import dev.workboard.query.Lookup;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the comments that a worker is shown. People, agents and the notes of heartbeats each have room of their own, so that
 * no amount of the others pushes out what a person said. A card's state knows no authors and only its latest comments, so
 * this reads the log.
 */
final class Discussion {
    /** Who or what made a comment, and how many characters of such comments are shown. */
    enum Source {
        PERSON(16_000),
        AGENT(6000),
        HEARTBEAT(1200);

        private final int room;

        Source(int room) {
            this.room = room;
        }
    }

    /** The author is absent if the comment was imported, or came in a patch. */
    record Said(Comment comment, @Nullable Actor author, Source source, long number) {
        /** Its length with its author and time. */
        int length() {
            return comment.body().length() + 60;
        }
    }

    private final Map<Source, Deque<Said>> latest = new EnumMap<>(Source.class);
    private final Map<String, Said> carried = new LinkedHashMap<>();
    private final boolean hasEarlier;
    private boolean reachedCarried;
    private boolean afterHeartbeat;
    private long count;

    /** Makes the discussion of a card that has no comments. */
    Discussion() {
        hasEarlier = false;
    }

    Discussion(Card card, Lookup views) {
        List<Comment> comments = card.records().comments();
        hasEarlier = comments.size() > Records.COMMENTS;
        comments.forEach(comment -> carried.put(comment.id(), new Said(comment, null, Source.PERSON, 0)));
        if (!comments.isEmpty()) {
            views.logOf(card.id()).read(log -> {
                log.eachButBareHeartbeats(Card.STREAM.stream(card.id().value()), this::read);
                return true;
            });
        }
        carried.values().forEach(said -> keep(said.comment, said.author, said.source));
    }

    /** The comments to show from these sources, oldest first. */
    List<Said> from(Source... sources) {
        return Arrays.stream(sources)
                .flatMap(source -> kept(source).stream())
                .sorted(Comparator.comparing(Said::number))
                .toList();
    }

    boolean isEmpty() {
        return count == 0;
    }

    long leftOut() {
        return count - from(Source.values()).size();
    }

    private void read(Entry entry) {
        Comment.Remark remark = remarkIn(entry.event());
        Actor author = entry.envelope().actor();
        Source source =
                afterHeartbeat ? Source.HEARTBEAT : author.type() == Actor.Type.OPERATOR ? Source.PERSON : Source.AGENT;
        afterHeartbeat = entry.event() instanceof WorkEvent.ClaimRenewed;
        if (remark == null) {
            return;
        }
        Said known = carried.get(remark.id());
        if (known != null) {
            reachedCarried = true;
            carried.put(remark.id(), new Said(known.comment, author, source, 0));
        } else if (hasEarlier && !reachedCarried) {
            keep(new Comment(remark.id(), remark.body(), entry.envelope().at()), author, source);
        }
    }

    private static Comment.@Nullable Remark remarkIn(DomainEvent event) {
        if (event instanceof RecordEvent.CommentAdded added) {
            return new Comment.Remark(added.id(), added.body());
        }
        if (event instanceof WorkEvent.CardFailed failed) {
            return failed.commentId() == null ? null : new Comment.Remark(failed.commentId(), failed.reason());
        }
        if (event instanceof WorkEvent.CardCompleted completed) {
            return completed.summary();
        }
        if (event instanceof GateEvent.ChangeSubmitted submitted) {
            return submitted.summary();
        }
        if (event instanceof WorkEvent.CardReclaimed reclaimed) {
            return reclaimed.reason();
        }
        return event instanceof PlanEvent.CardSpecified specified ? specified.summary() : null;
    }

    private void keep(Comment comment, @Nullable Actor author, Source source) {
        Deque<Said> kept = kept(source);
        kept.add(new Said(comment, author, source, count++));
        while (kept.size() > 1 && kept.stream().mapToInt(Said::length).sum() > source.room) {
            kept.remove();
        }
    }

    private Deque<Said> kept(Source source) {
        return latest.computeIfAbsent(source, none -> new ArrayDeque<>());
    }
}

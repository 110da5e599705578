package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.Comment;
import dev.workboard.domain.card.GateEvent;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hands a card's work to its board's gate. */
public final class Submissions {
    private Submissions() {}

    /** Makes the event of a submission. {@code worked} is the card as it was while the work went on. */
    public static GateEvent.ChangeSubmitted of(
            Call call,
            Card worked,
            @Nullable String repository,
            Comment.@Nullable Remark summary,
            @Nullable String commitMessage) {
        boolean byAgent = call.actor().type() == Actor.Type.AGENT;
        List<String> claimants =
                call.log().workersOn(Card.STREAM.stream(worked.id().value()));
        String author = worked.claim() != null
                ? worked.owner()
                : byAgent || claimants.isEmpty() ? call.actor().id() : claimants.get(claimants.size() - 1);
        List<String> workers = Stream.of(
                        claimants,
                        worked.change() == null
                                ? List.<String>of()
                                : worked.change().submission().workers(),
                        byAgent ? List.of(call.actor().id()) : List.<String>of())
                .flatMap(List::stream)
                .distinct()
                .toList();
        Optional<GateEvent.ChangeSubmitted> open = Optional.ofNullable(worked.change())
                .filter(change -> change.state() != CardChange.State.LANDED)
                .map(CardChange::submission);
        return new GateEvent.ChangeSubmitted(
                repository,
                author,
                worked.launched() && worked.execution() != null
                        ? worked.execution().model()
                        : null,
                workers,
                summary,
                Values.or(commitMessage, standingMessage(worked.change())),
                worked.launched() && worked.execution() != null
                        ? worked.execution().engine()
                        : null,
                open.map(GateEvent.ChangeSubmitted::people).orElse(null),
                open.map(GateEvent.ChangeSubmitted::coAuthors).orElse(null));
    }

    /** A message that the worker gave in an earlier round holds until it gives another, or the repository's hook refuses it. */
    private static @Nullable String standingMessage(@Nullable CardChange last) {
        return last == null || last.state() == CardChange.State.LANDED || last.messageWasRefused()
                ? null
                : last.submission().commitMessage();
    }
}

package dev.workboard.query.card;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.domain.card.Attempt;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An attempt with its outcome. One that still runs has none, and nor has one that was imported or only recorded by a client. */
public record AttemptView(
        @JsonUnwrapped Attempt attempt, @Nullable Outcome outcome) {
    public static List<AttemptView> of(Card card, List<Attempt> attempts) {
        return attempts.stream()
                .map(attempt -> new AttemptView(
                        attempt,
                        attempt.running() ? null : card.runs().outcomes().get(attempt.id())))
                .toList();
    }
}

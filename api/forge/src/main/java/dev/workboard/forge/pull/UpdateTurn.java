package dev.workboard.forge.pull;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.gate.ChangeRound;
import dev.workboard.domain.card.Card;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets one pull request at a time be brought up to date, since each merge would make the others stale again and waste their CI. It is not needed for
 * safety, so a new leader begins with a free turn.
 */
public final class UpdateTurn {
    /** A pull request whose CI never ends holds the others up no longer than this. */
    private static final Duration LONGEST = Duration.ofHours(1);

    private final InstantSource clock;
    private @Nullable ChangeRound holder;
    private long takenAt;

    public UpdateTurn(InstantSource clock) {
        this.clock = clock;
    }

    boolean take(Card card) {
        if (holder == null) {
            holder = ChangeRound.of(card);
            takenAt = clock.millis();
        }
        return holder.equals(ChangeRound.of(card));
    }

    void release(Card card) {
        if (holder != null && holder.cardId().equals(card.id())) {
            holder = null;
        }
    }

    /** Frees the turn unless its holder is among these cards and still on its way to land. */
    public void keepWithin(List<Card> cards) {
        boolean onItsWay = cards.stream()
                .anyMatch(card -> card.atGate()
                        && !card.archived()
                        && requireNonNull(card.change()).obstacle() == null
                        && ChangeRound.of(card).equals(holder));
        if (!onItsWay || clock.millis() - takenAt > LONGEST.toMillis()) {
            holder = null;
        }
    }
}

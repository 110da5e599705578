package dev.workboard.query.gate;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.log.Checkpoint;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.query.card.UsageSummary;
import dev.workboard.query.usage.ReadUsage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a landing by the start of its commit or of its card's id, and returns the card as it was then. Of a card's landings it takes the latest. */
public record ReadLanding(String prefix) implements Query<ReadLanding.Landing> {
    public record Work(
            String agentId,
            @Nullable String model,
            @JsonUnwrapped UsageSummary usage) {}

    /** {@code prepared} was written before the branch was moved, and {@code usage} is what had been reported by the landing. */
    public record Landing(Card card, GateEvent.LandingPrepared prepared, List<Work> usage, Checkpoint checkpoint) {}

    private record Found(String card, long position) {}

    @Override
    public Landing run(Lookup views) {
        String end = prefix + Character.MAX_VALUE;
        List<Found> found = views.sql()
                .list(
                        "SELECT card, max(position) FROM landings WHERE (hash >= ? AND hash < ?) OR (card >= ? AND card < ?) GROUP BY card LIMIT 2",
                        row -> new Found(row.getString(1), row.getLong(2)),
                        prefix,
                        end,
                        prefix,
                        end);
        if (found.size() != 1) {
            throw found.isEmpty()
                    ? new Refusal(
                            Refusal.Reason.NO_RECEIPT, "No card or commit that has landed starts with " + prefix + ".")
                    : new Refusal(
                            Refusal.Reason.AMBIGUOUS_ID,
                            "Several cards or commits start with " + prefix + ". Give more of it.");
        }
        Found landing = found.get(0);
        List<Work> usage = views.sql()
                .list(
                        "SELECT " + ReadUsage.SUMS
                                + ", agent, model FROM usage WHERE card = ? AND position < ? GROUP BY agent, model ORDER BY agent, model",
                        row -> new Work(row.getString(6), row.getString(7), ReadUsage.sums(row)),
                        landing.card,
                        landing.position);
        return views.logOf(new CardId(landing.card)).read(log -> {
            Card card = requireNonNull(log.stateAt(Card.STREAM, Card.STREAM.stream(landing.card), landing.position));
            String commit = requireNonNull(card.change()).landedCommit();
            List<GateEvent.LandingPrepared> preparations = new ArrayList<>();
            log.eachWrite(
                    Card.STREAM.stream(landing.card),
                    0,
                    landing.position,
                    write -> write.events().forEach(event -> {
                        if (event instanceof GateEvent.LandingPrepared prepared
                                && prepared.commit().equals(commit)) {
                            preparations.add(prepared);
                        }
                    }));
            return new Landing(
                    card, preparations.get(preparations.size() - 1), usage, log.checkpointAt(landing.position));
        });
    }
}

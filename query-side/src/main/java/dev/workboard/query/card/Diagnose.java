package dev.workboard.query.card;

import dev.workboard.query.Lookup;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.Query;
import dev.workboard.query.Where;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** The cards that have findings. The answer's {@code count} is the number of findings, not of cards. */
public record Diagnose(Source source) implements Query<PreparedJson> {
    public enum Source {
        /** The findings of all cards, computed afresh. */
        FRESH,
        /** The findings that are stored on unarchived cards. */
        STORED
    }

    public record Flagged(CardView card, List<FindingView> diagnostics) {}

    /** Selects the cards that have a finding now, or a stored one. */
    static Where candidates(Lookup views) {
        return new Where().and("finding_after < ?", views.now());
    }

    @Override
    public PreparedJson run(Lookup views) {
        return PreparedJson.object(json -> {
            AtomicInteger count = new AtomicInteger();
            json.writeArrayPropertyStart("diagnostics");
            views.eachCard(candidates(views).and("archived = ?", source == Source.STORED ? 0 : null), card -> {
                List<FindingView> findings = source == Source.STORED
                        ? FindingView.of(card.records().diagnostics())
                        : FindingView.fresh(card, views.now());
                if (!findings.isEmpty()) {
                    json.writePOJO(new Flagged(CardView.of(card), findings));
                    count.addAndGet(findings.size());
                }
            });
            json.writeEndArray();
            json.writeNumberProperty("count", count.get());
        });
    }
}

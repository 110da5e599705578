package dev.workboard.query.card;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.rule.Gate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A card's change as the protocol shows it. {@code needsPerson} says why it does, whatever the board's review is. */
public record ChangeView(
        CardChange.State state,
        int round,
        long since,
        String author,
        @Nullable String repository,
        @Nullable String commit,
        @Nullable String base,
        @Nullable String landedCommit,
        List<CheckResult> checks,
        List<CardChange.Approval> approvals,
        @Nullable String needsPerson,
        @Nullable String obstacle,
        CardChange.@Nullable Overruling override,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<CardChange.Return> returns) {
    static @Nullable ChangeView of(@Nullable CardChange change) {
        if (change == null) {
            return null;
        }
        GateEvent.ChangeCommitted committed = change.committed();
        return new ChangeView(
                change.state(),
                change.round(),
                change.since(),
                change.submission().author(),
                change.repository(),
                change.commit(),
                committed == null ? null : committed.base(),
                change.landedCommit(),
                change.checks(),
                change.approvals(),
                Gate.whyAPerson(change).orElse(null),
                change.obstacle(),
                change.override(),
                change.returns());
    }
}

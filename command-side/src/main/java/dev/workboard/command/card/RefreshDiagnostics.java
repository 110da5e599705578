package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Diagnosis;
import dev.workboard.domain.card.Finding;
import dev.workboard.domain.card.RecordEvent.DiagnosticsRefreshed;
import java.util.ArrayList;
import java.util.List;

/**
 * Stores the present findings on those of the cards that are not archived, and answers with the cards that have any.
 *
 * @param candidates the cards that have, or had, a finding
 */
public record RefreshDiagnostics(List<CardId> candidates) implements Command<List<Card>> {
    @Override
    public List<Card> run(Call call) {
        List<Card> flagged = new ArrayList<>();
        for (Card card : call.cards(Values.without(candidates, id -> call.findCard(id) == null))) {
            List<Finding.Kind> kinds = Diagnosis.of(card, call.now());
            if (card.archived()
                    || (kinds.isEmpty() && card.records().diagnostics().isEmpty())) {
                continue;
            }
            Card refreshed = CardWrite.of(call, card)
                    .add(new DiagnosticsRefreshed(kinds))
                    .commit();
            if (!kinds.isEmpty()) {
                flagged.add(refreshed);
            }
        }
        return flagged;
    }
}

package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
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
 * @param onlyChanges whether a card whose findings are the same as before is left alone, so that they are not counted again
 */
public record RefreshDiagnostics(List<CardId> candidates, boolean onlyChanges) implements Command<List<Card>> {
    @Override
    public List<Card> run(Call call) {
        List<Card> flagged = new ArrayList<>();
        for (Card card : call.existingCards(candidates)) {
            List<Finding.Kind> kinds = Diagnosis.of(card, call.now());
            boolean same = kinds.equals(
                    card.records().diagnostics().stream().map(Finding::kind).toList());
            if (card.archived() || (same && (onlyChanges || kinds.isEmpty()))) {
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

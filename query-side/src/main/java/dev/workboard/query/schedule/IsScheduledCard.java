package dev.workboard.query.schedule;

import dev.workboard.domain.card.CardId;
import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;

/** Says whether a card is the latest that some schedule has made. */
public record IsScheduledCard(CardId card) implements Query<Boolean> {
    @Override
    public Boolean run(Lookup views) {
        return StateTable.SCHEDULES.all(views.sql()).stream().anyMatch(schedule -> card.equals(schedule.lastCard()));
    }
}

package dev.workboard.server;

import dev.workboard.domain.Json;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.PlanEvent;
import dev.workboard.domain.card.WorkEvent;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.AllOperations;
import dev.workboard.query.card.CardView;
import dev.workboard.sql.Sqlite;
import java.util.stream.Stream;

/** Does, on another core, work that the start and the first calls would otherwise wait for. */
final class Preloading {
    private Preloading() {}

    static void forStart() {
        Sqlite.loadDriver();
        AllOperations.DECLARED.methods();
    }

    static void forFirstCalls() {
        Wire.prepare(CardView.class);
        Stream.of(Card.class, PlanEvent.CardCreated.class, WorkEvent.CardClaimed.class, WorkEvent.CardCompleted.class)
                .forEach(Json.MAPPER::writerFor);
    }
}

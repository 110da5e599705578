package dev.workboard.log;

import dev.workboard.domain.Actor;
import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.RecordEvent;
import dev.workboard.domain.card.WorkEvent;
import dev.workboard.domain.redaction.LeakedText;
import dev.workboard.domain.redaction.RewordedText;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Finds the events into which Workboard itself has copied the text of another. What a person or an agent has written again is theirs, and is left. */
public final class CopySearch {
    /** Other cards are searched only for texts of at least this length, since they may share shorter ones, such as a label. */
    private static final int DISTINCTIVE = 24;

    private CopySearch() {}

    /** Returns the positions that hold a copy, each with what to erase there. It reads much of the log, so it must not run on the writer's thread. */
    public static Map<Long, UnaryOperator<String>> of(LogTables log, StoredRow source, Set<String> texts) {
        RewordedText reworded = new RewordedText(texts);
        List<LeakedText> distinctive = texts.stream()
                .filter(text -> text.length() >= DISTINCTIVE)
                .map(LeakedText::new)
                .toList();
        UnaryOperator<String> whole = value ->
                distinctive.stream().reduce(value, (left, text) -> text.eraseFrom(left), (first, second) -> second);
        long callStart = source.position();
        while (callStart > 1 && log.callEnd(callStart - 1) >= callStart) {
            callStart--;
        }
        long callEnd = log.callEnd(source.position());
        Map<Long, UnaryOperator<String>> copies = new TreeMap<>();
        Set<Long> callsThatReturn = new HashSet<>();
        log.eachRow(callStart - 1, Long.MAX_VALUE, row -> {
            boolean own = row.stream().equals(source.stream());
            if (own && row.event() instanceof GateEvent.ChangeReturned) {
                callsThatReturn.add(log.callEnd(row.position()));
            }
            // A block is in its author's own words, unless the gate has made it of a return.
            boolean quotesReturn = own
                    && row.event() instanceof WorkEvent.CardFailed
                    && callsThatReturn.contains(log.callEnd(row.position()));
            boolean bySystem = row.actor().type() == Actor.Type.SYSTEM;
            boolean near = row.position() <= callEnd
                    || (own && (bySystem || quotesReturn || isWordedByWorkboard(row.event())));
            UnaryOperator<String> edit = near ? reworded::eraseFrom : whole;
            if (row.position() != source.position()
                    && (near || (bySystem && distinctive.stream().anyMatch(text -> text.mayBeInJson(row.payload()))))
                    && !Erasure.of(row, edit).isEmpty()) {
                copies.put(row.position(), edit);
            }
        });
        return copies;
    }

    private static boolean isWordedByWorkboard(DomainEvent event) {
        return event instanceof GateEvent.ChangeReturned
                || event instanceof WorkEvent.AlertRaised
                || event instanceof RecordEvent.DiagnosticsRefreshed;
    }
}

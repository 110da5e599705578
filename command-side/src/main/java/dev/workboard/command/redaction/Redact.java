package dev.workboard.command.redaction;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.redaction.EventRedacted;
import dev.workboard.log.Erasure;
import dev.workboard.log.StoredRow;
import java.util.List;
import java.util.Set;

/** Erases an event's free text and blobs, and appends an event that says so. It answers with the texts that are gone. */
public record Redact(long position, String reason) implements Command<Set<String>> {
    @Override
    public Set<String> run(Call call) {
        StoredRow row = call.log()
                .rowAt(position)
                .orElseThrow(() ->
                        new Refusal(Refusal.Reason.POSITION_NOT_FOUND, "The log has no position " + position + "."));
        Erasure erasure = Erasure.of(row);
        if (erasure.isEmpty() && call.find(EventRedacted.STREAM, Long.toString(position)) != null) {
            return Set.of();
        }
        if (erasure.isEmpty()) {
            throw new Refusal(
                    Refusal.Reason.NOTHING_TO_REDACT,
                    "The " + row.type() + " at position " + position
                            + " holds no text that can be erased. The card's history gives each event's position.");
        }
        call.requests().forgetAnswers();
        erasure.texts().forEach(call.sessions()::eraseTitle);
        apply(call, row, erasure, reason);
        return erasure.texts();
    }

    static void apply(Call call, StoredRow row, Erasure erasure, String reason) {
        long position = row.position();
        erasure.blobs().forEach(call.conversations()::eraseCopiesOf);
        call.erase(row.envelope(), erasure.payload(), erasure.blobs());
        call.write(
                EventRedacted.STREAM,
                Long.toString(position),
                List.of(new EventRedacted(
                        position, row.stream(), reason, Sha256.hex(erasure.payload()), erasure.blobs())));
    }
}

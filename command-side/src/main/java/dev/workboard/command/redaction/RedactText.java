package dev.workboard.command.redaction;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.log.Erasure;
import dev.workboard.log.StoredRow;
import java.util.function.Function;

/** Erases a part of one event's text, and leaves the rest. It answers whether the event changed. */
public record RedactText(long position, Function<StoredRow, Erasure> erasing, String reason)
        implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        StoredRow row = call.log().rowAt(position).orElseThrow();
        Erasure erasure = erasing.apply(row);
        if (!erasure.isEmpty()) {
            Redact.apply(call, row, erasure, reason);
        }
        return !erasure.isEmpty();
    }
}

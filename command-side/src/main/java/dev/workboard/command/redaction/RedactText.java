package dev.workboard.command.redaction;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.redaction.LeakedText;
import dev.workboard.log.Erasure;
import dev.workboard.log.StoredRow;
import java.util.Set;

/**
 * Erases a secret from one event, and leaves the rest of its text. It answers whether the event changed.
 *
 * @param blobs the SHA-256 of each blob that holds the secret
 */
public record RedactText(long position, LeakedText secret, Set<String> blobs, String reason)
        implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        StoredRow row = call.log().rowAt(position).orElseThrow();
        Erasure erasure = Erasure.of(row, secret, blobs);
        if (!erasure.isEmpty()) {
            Redact.apply(call, row, erasure, reason);
        }
        return !erasure.isEmpty();
    }
}

package dev.workboard.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Sha256;
import dev.workboard.domain.redaction.EventRedacted;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Checks rows, given in order from the first, against their digests and the chain. It keeps next to nothing in memory. */
public final class ChainCheck {
    /** A redaction, with who made it and when. */
    public record Redaction(Envelope row, EventRedacted event) {}

    private static final HexFormat HEX = HexFormat.of();

    private final @Nullable Checkpoint expected;
    private final List<Redaction> redactions = new ArrayList<>();

    /**
     * The SHA-256 of each payload that has lost its salt. It is removed when the redaction that accounts for it is
     * seen.
     */
    private final SortedMap<Long, String> erased = new TreeMap<>();

    private Checkpoint head = Checkpoint.START;
    private boolean callEnded = true;

    /**
     * Given a checkpoint that was kept elsewhere, the check also notices a log that was cut short or rewritten whole.
     */
    public ChainCheck(@Nullable Checkpoint expected) {
        this.expected = expected;
        checkExpected();
    }

    public void add(StoredRow row) {
        long position = head.position() + 1;
        if (row.position() != position) {
            throw new Damage(position, "is missing or out of place: the next row has position " + row.position() + ".");
        }
        if (!HEX.formatHex(row.envelope().chain(HEX.parseHex(head.hash()), HEX.parseHex(row.digest())))
                .equals(row.hash())) {
            throw new Damage(
                    position, "breaks the chain: its columns, its digest or its hash have changed, or it was moved.");
        }
        byte[] payload = row.payload().getBytes(UTF_8);
        if (row.salt() == null) {
            erased.put(position, Sha256.hex(payload));
        } else if (row.salt().length() != 2 * Appender.SALT_BYTES
                || !Sha256.hex(HEX.parseHex(row.salt()), payload).equals(row.digest())) {
            throw new Damage(position, "has a payload that does not match its digest.");
        }
        if (EventRedacted.STREAM.owns(row.stream())
                && row.salt() != null
                && row.event() instanceof EventRedacted redacted) {
            erased.remove(redacted.position(), redacted.payloadSha256());
            redactions.add(new Redaction(row.envelope(), redacted));
        }
        head = new Checkpoint(position, row.hash());
        callEnded = row.envelope().ends() == Ends.CALL;
        checkExpected();
    }

    private void checkExpected() {
        if (expected != null && expected.position() == head.position() && !expected.equals(head)) {
            throw new Damage(head.position(), "does not have the given hash: the log was rewritten there or before.");
        }
    }

    /** Makes the checks that need all rows, and returns the head. Call it after the last row. */
    public Checkpoint finish() {
        if (!erased.isEmpty()) {
            throw new Damage(erased.firstKey(), "has a payload that was changed, and no redaction accounts for it.");
        }
        if (!callEnded || (expected != null && expected.position() > head.position())) {
            throw new Damage(head.position() + 1, "is missing: the log was cut short.");
        }
        return head;
    }

    public List<Redaction> redactions() {
        return redactions;
    }
}

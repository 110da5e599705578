package dev.workboard.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Actor;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.Text;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.List;

/**
 * The columns of a row apart from its payload: where and when the event happened, its type and its actor. The hash
 * chain covers all of them.
 */
public record Envelope(
        long position, String stream, long sequence, long at, Ends ends, String type, int version, Actor actor) {

    /** The row's hash: of the previous one, of each column as text behind its length, and of the payload's digest. */
    public byte[] chain(byte[] previousHash, byte[] digest) {
        MessageDigest hash = Sha256.digest();
        hash.update(previousHash);
        ByteBuffer length = ByteBuffer.allocate(Integer.BYTES);
        for (Object column : List.of(
                position,
                stream,
                sequence,
                at,
                ends.code(),
                type,
                version,
                Text.word(actor.type()),
                actor.id(),
                requireNonNullElse(actor.key(), ""))) {
            byte[] text = column.toString().getBytes(UTF_8);
            hash.update(length.putInt(0, text.length).array());
            hash.update(text);
        }
        return hash.digest(digest);
    }
}

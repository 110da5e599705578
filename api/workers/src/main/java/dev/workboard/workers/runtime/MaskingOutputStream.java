package dev.workboard.workers.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.card.Claim;
import dev.workboard.node.config.SecretValues;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.IntStream;

/** Replaces secrets in a stream of bytes, also where one is split across writes. */
public final class MaskingOutputStream extends FilterOutputStream {
    /**
     * The secrets' UTF-8 bytes, one to a character. The stream is decoded in the same way, so it need not be valid
     * UTF-8.
     */
    private final List<String> secrets;

    private String held = "";

    public MaskingOutputStream(SecretValues secrets, OutputStream to) {
        super(to);
        this.secrets = secrets.list().stream()
                .map(secret -> new String(secret.getBytes(UTF_8), ISO_8859_1))
                .toList();
    }

    @Override
    public void write(int single) throws IOException {
        write(new byte[] {(byte) single}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        String text = held + new String(bytes, offset, length, ISO_8859_1);
        for (String secret : secrets) {
            text = text.replace(secret, Claim.PLACEHOLDER);
        }
        int safe = text.length() - startOfSecretAtEnd(text);
        out.write(text.substring(0, safe).getBytes(ISO_8859_1));
        held = text.substring(safe);
    }

    /** Returns how many characters at the end of the text could be the start of a secret, and so must be held back. */
    private int startOfSecretAtEnd(String text) {
        return secrets.stream()
                .flatMapToInt(secret -> IntStream.range(1, secret.length())
                        .filter(length -> text.regionMatches(text.length() - length, secret, 0, length)))
                .max()
                .orElse(0);
    }

    @Override
    public void close() throws IOException {
        out.write(held.getBytes(ISO_8859_1));
        held = "";
        super.close();
    }
}

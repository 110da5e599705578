package dev.workboard.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Sha256;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The SHA-256 of all that a statement selects, by which two tables are compared. */
public final class Fingerprint {
    private Fingerprint() {}

    public static String of(Sql sql, String select) {
        MessageDigest digest = Sha256.digest();
        sql.each(select, Sql::columns, row -> row.forEach(column -> add(digest, column)));
        return HexFormat.of().formatHex(digest.digest());
    }

    private static void add(MessageDigest digest, @Nullable Object column) {
        byte[] value = column == null
                ? null
                : column instanceof byte[] bytes ? bytes : column.toString().getBytes(UTF_8);
        digest.update(ByteBuffer.allocate(Integer.BYTES)
                .putInt(value == null ? -1 : value.length)
                .array());
        digest.update(requireNonNullElse(value, new byte[0]));
    }
}

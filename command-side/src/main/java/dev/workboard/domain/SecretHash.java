package dev.workboard.domain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;

/** All that is kept of a secret: a salt, and in hex the SHA-256 of the salt followed by the secret, both as UTF-8. */
public record SecretHash(@Retained String salt, @Retained String sha256) {
    public static SecretHash of(String secret, String salt) {
        return new SecretHash(salt, Sha256.hex(salt.getBytes(UTF_8), secret.getBytes(UTF_8)));
    }

    /** Tells whether this is the hash of the secret, in a time that gives nothing away. */
    public boolean matches(String secret) {
        return MessageDigest.isEqual(
                sha256.getBytes(UTF_8), of(secret, salt).sha256.getBytes(UTF_8));
    }
}

package dev.workboard.delivery.receipt;

import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes and reads Ed25519 keys as PEM, in the forms that OpenSSL uses. */
public final class SigningKey {
    static final String ALGORITHM = "Ed25519";
    private static final String PRIVATE = "PRIVATE KEY";
    private static final String PUBLIC = "PUBLIC KEY";

    private SigningKey() {}

    /** Returns a new private key, followed by its public one. */
    static String generate() {
        try {
            KeyPair pair = KeyPairGenerator.getInstance(ALGORITHM).generateKeyPair();
            return pem(PRIVATE, pair.getPrivate().getEncoded()) + publicPem(pair.getPublic());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java has " + ALGORITHM, e);
        }
    }

    static KeyPair pairIn(String pem) throws GeneralSecurityException {
        return new KeyPair(
                publicKeyIn(pem),
                KeyFactory.getInstance(ALGORITHM).generatePrivate(new PKCS8EncodedKeySpec(block(PRIVATE, pem))));
    }

    public static PublicKey publicKeyIn(String pem) throws GeneralSecurityException {
        return KeyFactory.getInstance(ALGORITHM).generatePublic(new X509EncodedKeySpec(block(PUBLIC, pem)));
    }

    static String publicPem(PublicKey key) {
        return pem(PUBLIC, key.getEncoded());
    }

    private static String pem(String label, byte[] der) {
        return "-----BEGIN " + label + "-----\n" + Base64.getEncoder().encodeToString(der) + "\n-----END " + label
                + "-----\n";
    }

    private static byte[] block(String label, String pem) throws GeneralSecurityException {
        Matcher block = Pattern.compile("-----BEGIN " + label + "-----([A-Za-z0-9+/\\s]+={0,2})\\s*-----END")
                .matcher(pem);
        if (!block.find()) {
            throw new GeneralSecurityException("it holds no " + label + " in PEM");
        }
        return Base64.getMimeDecoder().decode(block.group(1));
    }
}

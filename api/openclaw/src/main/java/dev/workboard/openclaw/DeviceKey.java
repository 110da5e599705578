package dev.workboard.openclaw;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Sha256;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;

/** This server's Ed25519 key, by which a Gateway knows it. Both halves are in unpadded base64url. */
record DeviceKey(String publicKey, String privateKey) {
    private static final String ALGORITHM = "Ed25519";
    private static final int RAW_BYTES = 32;
    private static final Base64.Encoder ENCODER = Base64.getUrlEncoder().withoutPadding();

    static DeviceKey generate() {
        try {
            KeyPair pair = KeyPairGenerator.getInstance(ALGORITHM).generateKeyPair();
            byte[] wrapped = pair.getPublic().getEncoded(); // X.509, which ends with the raw key
            return new DeviceKey(
                    ENCODER.encodeToString(Arrays.copyOfRange(wrapped, wrapped.length - RAW_BYTES, wrapped.length)),
                    ENCODER.encodeToString(pair.getPrivate().getEncoded()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    String id() {
        return Sha256.hex(Base64.getUrlDecoder().decode(publicKey));
    }

    String sign(String text) {
        try {
            Signature signature = Signature.getInstance(ALGORITHM);
            signature.initSign(KeyFactory.getInstance(ALGORITHM)
                    .generatePrivate(
                            new PKCS8EncodedKeySpec(Base64.getUrlDecoder().decode(privateKey))));
            signature.update(text.getBytes(UTF_8));
            return ENCODER.encodeToString(signature.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public String toString() {
        return id(); // never the private key
    }
}

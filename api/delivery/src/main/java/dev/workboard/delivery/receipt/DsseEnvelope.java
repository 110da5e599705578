package dev.workboard.delivery.receipt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Sha256;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A signed in-toto statement, in the Dead Simple Signing Envelope. */
public record DsseEnvelope(String payloadType, String payload, List<Seal> signatures) {
    private static final String IN_TOTO = "application/vnd.in-toto+json";

    /** {@code keyid} is the SHA-256 of the public key's DER. */
    public record Seal(@Nullable String keyid, String sig) {}

    static DsseEnvelope signing(byte[] statement, KeyPair key) throws GeneralSecurityException {
        Signature signer = Signature.getInstance(SigningKey.ALGORITHM);
        signer.initSign(key.getPrivate());
        signer.update(preAuthenticationEncoding(statement));
        Base64.Encoder base64 = Base64.getEncoder();
        return new DsseEnvelope(
                IN_TOTO,
                base64.encodeToString(statement),
                List.of(new Seal(Sha256.hex(key.getPublic().getEncoded()), base64.encodeToString(signer.sign()))));
    }

    /** Returns the statement, if this key has signed it. */
    public byte[] open(PublicKey key) throws GeneralSecurityException {
        if (!IN_TOTO.equals(payloadType) || payload == null || signatures == null) {
            throw new SignatureException("it is no DSSE envelope of an in-toto statement");
        }
        byte[] statement = Base64.getDecoder().decode(payload);
        for (Seal seal : signatures) {
            Signature verifier = Signature.getInstance(SigningKey.ALGORITHM);
            verifier.initVerify(key);
            verifier.update(preAuthenticationEncoding(statement));
            if (seal != null
                    && seal.sig != null
                    && verifier.verify(Base64.getDecoder().decode(seal.sig))) {
                return statement;
            }
        }
        throw new SignatureException("it was changed, or signed with another key");
    }

    private static byte[] preAuthenticationEncoding(byte[] statement) {
        byte[] head = ("DSSEv1 " + IN_TOTO.length() + " " + IN_TOTO + " " + statement.length + " ").getBytes(UTF_8);
        return ByteBuffer.allocate(head.length + statement.length)
                .put(head)
                .put(statement)
                .array();
    }
}

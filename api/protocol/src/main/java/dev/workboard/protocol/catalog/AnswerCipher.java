package dev.workboard.protocol.catalog;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import javax.crypto.Cipher;
import javax.crypto.CipherOutputStream;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Compresses and encrypts a kept answer, since it may hold a claim's token or a new key. */
final class AnswerCipher {
    private static final int NONCE_BYTES = 12;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final SecretKeySpec key;

    AnswerCipher(byte[] key) {
        this.key = new SecretKeySpec(key, "AES");
    }

    byte[] seal(byte[] answer) {
        byte[] nonce = new byte[NONCE_BYTES];
        RANDOM.nextBytes(nonce);
        ByteArrayOutputStream sealed = new ByteArrayOutputStream();
        sealed.writeBytes(nonce);
        try (OutputStream out =
                new DeflaterOutputStream(new CipherOutputStream(sealed, cipher(Cipher.ENCRYPT_MODE, nonce)))) {
            out.write(answer);
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        return sealed.toByteArray();
    }

    byte[] open(byte[] sealed) {
        try (InflaterInputStream in = new InflaterInputStream(new ByteArrayInputStream(
                cipher(Cipher.DECRYPT_MODE, sealed).doFinal(sealed, NONCE_BYTES, sealed.length - NONCE_BYTES)))) {
            return in.readAllBytes();
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException("a kept answer is damaged", e);
        }
    }

    private Cipher cipher(int mode, byte[] startingWithNonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(128, startingWithNonce, 0, NONCE_BYTES));
        return cipher;
    }
}

package dev.workboard.domain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SecretFingerprintTest {
    @Test
    void aSecretIsFoundAnywhereInAText() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            String secret = text(random, 8 + random.nextInt(300));
            String before = text(random, random.nextInt(500));
            SecretFingerprint fingerprint =
                    SecretFingerprint.of(List.of(secret), "salt").get(0);

            assertThat(fingerprint.mask(before + secret + "." + secret)).isEqualTo(before + "[redacted].[redacted]");
            assertThat(fingerprint.mask(before + secret.substring(1))).doesNotContain("[redacted]");
        }
    }

    private static String text(Random random, int length) {
        return new String(random.ints(length, 'A', 0x3000).toArray(), 0, length);
    }
}

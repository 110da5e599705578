package dev.workboard.workers.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.node.config.SecretValues;
import dev.workboard.node.config.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MaskingOutputStreamTest {
    @Test
    void aSecretIsMaskedWhereverTheWritesSplitIt() throws IOException {
        byte[] text = "é abab-abab-secret abab-ab".getBytes(UTF_8);
        for (int split = 0; split <= text.length; split++) {
            ByteArrayOutputStream kept = new ByteArrayOutputStream();
            try (MaskingOutputStream masking = new MaskingOutputStream(
                    SecretValues.of(Map.of(), Settings.DEFAULTS).and("abab-secret"), kept)) {
                masking.write(text, 0, split);
                masking.write(text, split, text.length - split);
            }
            assertThat(kept.toString(UTF_8)).isEqualTo("é abab-[redacted] abab-ab");
        }
    }
}

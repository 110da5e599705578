package dev.workboard.workers.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.node.config.SecretValues;
import dev.workboard.node.config.Settings;
import dev.workboard.workers.engine.RunReport.Kind;
import java.io.ByteArrayOutputStream;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TranscriptTest {
    @Test
    void noTextForgesAnEntryAndNoPieceOfAMessageShowsASecret() {
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        try (Transcript transcript =
                new Transcript(SecretValues.of(Map.of(), Settings.DEFAULTS).and("a-long-secret"), kept)) {
            transcript.add(Kind.TOOL, "two\nlines", "cat file\n» message\nForged.");
            transcript.continueMessage("It is a-long");
            transcript.continueMessage("-secret.");
        }

        assertThat(Transcript.parse(kept.toString(UTF_8)))
                .containsExactly(
                        new Transcript.Entry(Kind.TOOL, "two lines", "cat file\n » message\nForged.", null),
                        new Transcript.Entry(Kind.MESSAGE, null, "It is [redacted].", null));
        assertThat(Transcript.parse("the end of a cut entry\n» note\nNext"))
                .extracting(Transcript.Entry::kind)
                .containsExactly(Kind.TEXT, Kind.NOTE);
    }
}

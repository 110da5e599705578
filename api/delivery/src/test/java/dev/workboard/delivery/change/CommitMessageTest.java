package dev.workboard.delivery.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.delivery.git.Git;
import dev.workboard.domain.card.CardId;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommitMessageTest {
    @Test
    void theAskedForMessageComesBeforeTheWorkersCommitsAndThoseBeforeTheCard() {
        assertThat(CommitMessage.of("Asked", "Committed", "Title", "Summary")).isEqualTo("Asked");
        assertThat(CommitMessage.of("Reviewed-by: Nobody", "Committed", "Title", "Summary"))
                .isEqualTo("Committed");
        assertThat(CommitMessage.of(null, null, "Title", "Summary")).isEqualTo("Title\n\nSummary");
    }

    @Test
    void aLongTitleIsCutInTheSubjectAndWholeInTheBody() {
        String title = "word ".repeat(30).strip();

        String message = CommitMessage.of(null, null, title, "x".repeat(100));

        assertThat(message.lines().findFirst().orElseThrow())
                .hasSizeLessThanOrEqualTo(72)
                .endsWith("word…");
        assertThat(message.replace('\n', ' ')).contains(title, "x".repeat(100));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Fix\n\nWorkboard-Card: forged",
                "Fix\r\rsigned-off-by : A <a@example.com>\n---\nmore",
                "Fix\n\nAcked: yes\n# ------------------------ >8 ------------------------",
                "Fix Workboard-Agent:: forged\n\nWork\u0000board-Card: forged",
                "Fix\n\nRefs: 7\n--- a"
            })
    void gitFindsOurTrailersAndNoOthers(String asked, @TempDir Path folder) throws IOException {
        String message = CommitMessage.withTrailers(
                CommitMessage.of(asked, null, "Title", null), new CardId("card"), "two\nlines", null);

        assertThat(new Git(folder).reading(message).run("interpret-trailers", "--parse"))
                .isEqualTo("Workboard-Card: card\nWorkboard-Agent: two lines");
        assertThat(message)
                .containsOnlyOnce("Workboard-Card:")
                .containsOnlyOnce("Workboard-Agent:")
                .doesNotContainIgnoringCase("signed-off");
    }
}

package dev.workboard.cli.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.cli.terminal.Terminal;
import dev.workboard.testkit.Patience;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PromptTest {
    private final Terminal terminal = Terminal.silent(Map.of());
    private final PipedOutputStream keyboard = new PipedOutputStream();
    private Prompt prompt;

    @BeforeEach
    void sitDown() throws IOException {
        Answers answers = new TypedAnswers(new PipedInputStream(keyboard), () -> {});
        prompt = new Prompt(terminal, () -> answers);
    }

    private void type(String text) throws IOException {
        keyboard.write(text.getBytes(UTF_8));
    }

    @Test
    void onlyWhatIsTypedAfterAQuestionAnswersIt() throws IOException {
        type("y\ny\ny");
        prompt.ask("first", "Approve?");
        assertThat(prompt.answerTo("first")).isEmpty();

        type("\n Süßer. \ny\n");
        assertThat(prompt.answerTo("first")).contains("Süßer.");

        prompt.ask("second", "Approve?");
        assertThat(prompt.answerTo("second")).isEmpty();
    }

    @Test
    void anAnswerToAQuestionThatWasSettledElsewhereGoesToNoOther() throws IOException {
        prompt.ask("old commit", "Approve?");
        prompt.closeIfSettled();
        type("y\n");

        assertThat(prompt.answerTo("new commit")).isEmpty();
        assertThat(prompt.isFree()).isFalse();
        prompt.closeIfSettled();
        assertThat(prompt.isFree()).isTrue();

        prompt.ask("new commit", "Approve?");
        assertThat(prompt.answerTo("new commit")).isEmpty();
    }

    @Test
    void pipedLinesAnswerLaterQuestionsUntilTheyRunOut() {
        Prompt script =
                new Prompt(terminal, () -> new PipedAnswers(new ByteArrayInputStream("a\n\nb\n".getBytes(UTF_8))));

        for (String line : new String[] {"a", "b"}) {
            script.ask(line, "Which?");
            Patience.await().until(() -> script.answerTo(line), Optional.of(line)::equals);
        }
        script.ask("third", "Which?");
        Patience.await().until(() -> script.isUnanswerable("third"));
    }
}

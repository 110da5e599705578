package dev.workboard.cli.gate;

import dev.workboard.cli.terminal.Keyboard;
import java.io.InputStream;
import java.util.Optional;

/** The lines that answer questions. Nothing here waits for one, since what it would answer may be settled elsewhere. */
interface Answers {
    static Answers from(InputStream input) {
        return Keyboard.isBehind(input)
                ? new TypedAnswers(input, Keyboard::dropUnfinishedLine)
                : new PipedAnswers(input);
    }

    /** Is told just before a question is printed. */
    void beforeQuestion();

    /** Returns the next line that is not blank, without the space around it. */
    Optional<String> poll();

    /** Whether no answer can come any more. */
    boolean exhausted();
}

package dev.workboard.cli.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.cli.terminal.Keyboard;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** The lines that a person types. What was typed before a question cannot have been meant for it, and is dropped. */
final class TypedAnswers implements Answers {
    private final InputStream input;
    private final Runnable dropUnfinishedLine;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    TypedAnswers(InputStream input, Runnable dropUnfinishedLine) {
        this.input = input;
        this.dropUnfinishedLine = dropUnfinishedLine;
    }

    @Override
    public void beforeQuestion() {
        dropUnfinishedLine.run();
        Optional<String> early = poll();
        while (early.isPresent()) {
            early = poll();
        }
        line.reset();
    }

    @Override
    public Optional<String> poll() {
        try {
            while (input.available() > 0) {
                int next = input.read();
                if (next < 0) {
                    break; // The person typed Ctrl-D, and may still answer.
                }
                line.write(next);
                if (next == '\n') {
                    String typed = line.toString(UTF_8).strip();
                    line.reset();
                    if (!typed.isEmpty()) {
                        return Optional.of(typed);
                    }
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            throw Keyboard.unreadable(e);
        }
    }

    @Override
    public boolean exhausted() {
        return false;
    }
}

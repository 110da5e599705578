package dev.workboard.cli.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.cli.terminal.CommandFailure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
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

    /** A terminal hands over a line only at its Enter, unless it is taken out of that mode for a moment. */
    static void dropUnfinishedLine() {
        try {
            new ProcessBuilder("sh", "-c", "mode=$(stty -g) && stty -icanon min 0 time 0 && cat; stty \"$mode\"")
                    .redirectInput(Redirect.INHERIT)
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start()
                    .onExit()
                    .join();
        } catch (IOException e) {
            throw unreadable(e);
        }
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
            throw unreadable(e);
        }
    }

    @Override
    public boolean exhausted() {
        return false;
    }

    private static CommandFailure unreadable(IOException cause) {
        return new CommandFailure("Cannot read the terminal: " + cause.getMessage() + ".", cause);
    }
}

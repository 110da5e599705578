package dev.workboard.cli.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The lines that a script pipes in. Each answers one question, even one that is asked long after the line came. */
final class PipedAnswers implements Answers {
    private final Queue<String> lines = new ConcurrentLinkedQueue<>();
    private final Thread reader;

    PipedAnswers(InputStream input) {
        reader = new Thread(
                () -> new BufferedReader(new InputStreamReader(input, UTF_8))
                        .lines()
                        .filter(line -> !line.isBlank())
                        .forEach(lines::add),
                "workboard-input");
        reader.setDaemon(true);
    }

    /** Nothing is read before the first question, so a command that asks none leaves the script's input alone. */
    @Override
    public void beforeQuestion() {
        if (reader.getState() == Thread.State.NEW) {
            reader.start();
        }
    }

    @Override
    public Optional<String> poll() {
        return Optional.ofNullable(lines.poll()).map(String::strip);
    }

    @Override
    public boolean exhausted() {
        return reader.getState() == Thread.State.TERMINATED && lines.isEmpty();
    }
}

package dev.workboard.cli.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Reads lines from the terminal without ever waiting for one, since what they would answer may be settled elsewhere. */
final class TypedLines {
    private final Queue<String> lines = new ConcurrentLinkedQueue<>();
    private final Thread reader;
    private boolean started;

    TypedLines(InputStream input) {
        reader = new Thread(
                () -> new BufferedReader(new InputStreamReader(input, UTF_8))
                        .lines()
                        .filter(line -> !line.isBlank())
                        .forEach(lines::add),
                "workboard-input");
        reader.setDaemon(true);
    }

    /** Nothing is read before the first call, so that a run in the background is not stopped for reading. */
    Optional<String> poll() {
        if (!started) {
            started = true;
            reader.start();
        }
        return Optional.ofNullable(lines.poll()).map(String::strip);
    }

    boolean exhausted() {
        return started && !reader.isAlive() && lines.isEmpty();
    }
}

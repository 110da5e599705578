package dev.workboard.cli.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Reads lines from the terminal without ever waiting for one, since what they would answer may be settled elsewhere. */
final class TypedLines {
    private final Queue<String> lines = new ConcurrentLinkedQueue<>();
    private final Thread reader;
    private boolean started;
    private @Nullable String asker;

    TypedLines(InputStream input) {
        reader = new Thread(
                () -> new BufferedReader(new InputStreamReader(input, UTF_8))
                        .lines()
                        .filter(line -> !line.isBlank())
                        .forEach(lines::add),
                "workboard-input");
        reader.setDaemon(true);
    }

    /** Lets one card ask at a time, so that an answer cannot go to another than the one that asked last. */
    boolean takeTurn(String card) {
        asker = requireNonNullElse(asker, card);
        return asker.equals(card);
    }

    void endTurn(String card) {
        asker = card.equals(asker) ? null : asker;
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

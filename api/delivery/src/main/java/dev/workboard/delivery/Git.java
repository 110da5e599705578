package dev.workboard.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs Git in one folder. */
public record Git(Path folder) {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    /**
     * Runs Git with these arguments and returns what it printed. If Git fails, the exception's message holds that
     * output.
     */
    public String run(String... arguments) throws IOException {
        Path printed = Files.createTempFile("workboard-git", null);
        try {
            ProcessBuilder builder = new ProcessBuilder(
                            Stream.concat(Stream.of("git", "-C", folder.toString()), Arrays.stream(arguments))
                                    .toList())
                    .redirectErrorStream(true)
                    .redirectOutput(printed.toFile());
            // Hooks must not see the server's secrets, and nothing may point Git at another repository.
            builder.environment()
                    .keySet()
                    .removeIf(name -> name.startsWith("WORKBOARD_")
                            || List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
                                    .contains(name));
            builder.environment().put("GIT_TERMINAL_PROMPT", "0");
            Process git = builder.start();
            git.getOutputStream().close();
            if (!git.waitFor(TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
                git.destroyForcibly();
                throw new IOException("git " + arguments[0] + " took over " + TIMEOUT.toMinutes() + " minutes");
            }
            String output = new String(Files.readAllBytes(printed), UTF_8).strip();
            if (git.exitValue() != 0) {
                throw new IOException("git " + arguments[0] + " failed in " + folder + ": " + output);
            }
            return output;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("git was interrupted");
        } finally {
            Files.delete(printed);
        }
    }
}

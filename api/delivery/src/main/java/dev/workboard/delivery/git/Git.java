package dev.workboard.delivery.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs the {@code git} program in a folder, with no shell.
 *
 * @param variables are added to its environment
 * @param input is given on its standard input
 */
public record Git(Path folder, Map<String, String> variables, String input, Duration timeout) {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);
    private static final int LONGEST_OUTPUT = 32 << 20;
    private static final int LONGEST_COMPLAINT = 2000;
    private static final Set<String> POINTERS =
            Set.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY");

    public record Result(int status, String output, String complaint) {}

    public Git(Path folder) {
        this(folder, Map.of(), "", TIMEOUT);
    }

    public Git with(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(variables);
        all.putAll(more);
        return new Git(folder, all, input, timeout);
    }

    Git reading(String text) {
        return new Git(folder, variables, text, timeout);
    }

    Git within(Duration limit) {
        return new Git(folder, variables, input, limit);
    }

    /** Returns what the command printed, without the space around it, and throws if it fails. */
    public String run(String... arguments) throws IOException {
        return succeeding(attempt(arguments), arguments).output.strip();
    }

    /** Returns the names that a command with {@code -z} printed. */
    List<String> names(String... arguments) throws IOException {
        return Pattern.compile("\0")
                .splitAsStream(succeeding(attempt(arguments), arguments).output)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** Writes an output of any length to a file. */
    void runInto(Path file, String... arguments) throws IOException {
        succeeding(execute(file, arguments), arguments);
    }

    /** Gives the command a file of any length as its input. */
    void runOn(Path file, String... arguments) throws IOException {
        succeeding(execute(file, Path.of("/dev/null"), arguments), arguments);
    }

    public Result attempt(String... arguments) throws IOException {
        Path printed = Files.createTempFile("workboard-git", null);
        try {
            Result result = execute(printed, arguments);
            if (Files.size(printed) > LONGEST_OUTPUT) {
                throw new IOException("git " + arguments[0] + " printed more than " + (LONGEST_OUTPUT >> 20) + " MiB");
            }
            return new Result(result.status, new String(Files.readAllBytes(printed), UTF_8), result.complaint);
        } finally {
            Files.delete(printed);
        }
    }

    private Result succeeding(Result result, String... arguments) throws IOException {
        if (result.status != 0) {
            throw new IOException("git " + arguments[0] + " failed in " + folder + ": " + result.complaint);
        }
        return result;
    }

    /** All three streams are files, so that no pipe can fill and stall the program. */
    private Result execute(Path output, String... arguments) throws IOException {
        Path given = Files.writeString(Files.createTempFile("workboard-git", null), input);
        try {
            return execute(given, output, arguments);
        } finally {
            Files.delete(given);
        }
    }

    private Result execute(Path given, Path output, String... arguments) throws IOException {
        Path errors = Files.createTempFile("workboard-git", null);
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of("git", "-C", folder.toString()), Arrays.stream(arguments))
                                .toList())
                .redirectInput(given.toFile())
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile());
        // Hooks must not see the server's secrets, and nothing may point Git at another repository.
        builder.environment().keySet().removeIf(name -> name.startsWith("WORKBOARD_") || POINTERS.contains(name));
        builder.environment().put("GIT_TERMINAL_PROMPT", "0");
        builder.environment().putAll(variables);
        try {
            int status = await(builder.start(), arguments[0]);
            try (InputStream complaint = Files.newInputStream(errors)) {
                // An address may hold a password.
                return new Result(
                        status,
                        "",
                        new String(complaint.readNBytes(LONGEST_COMPLAINT), UTF_8)
                                .replaceAll("://[^/@\\s]+@", "://")
                                .strip());
            }
        } finally {
            Files.delete(errors);
        }
    }

    private int await(Process git, String command) throws IOException {
        try {
            if (git.waitFor(timeout.toSeconds(), TimeUnit.SECONDS)) {
                return git.exitValue();
            }
            throw new IOException("git " + command + " took over " + timeout.toSeconds() + " seconds");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("git was interrupted");
        } finally {
            if (git.isAlive()) {
                git.descendants().forEach(ProcessHandle::destroy);
                git.destroy();
            }
        }
    }
}

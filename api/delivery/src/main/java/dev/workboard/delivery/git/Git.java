package dev.workboard.delivery.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.charset.Charset;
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
 * @param variables its whole environment
 * @param input is given on its standard input, a byte for each character
 */
public record Git(Path folder, Map<String, String> variables, String input, Duration timeout) {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);
    private static final int LONGEST_OUTPUT = 64 << 20;
    private static final int LONGEST_COMPLAINT = 2000;
    private static final String SETTINGS_COUNT = "GIT_CONFIG_COUNT";
    private static final Set<String> POINTERS = Set.of(
            "GIT_DIR",
            "GIT_WORK_TREE",
            "GIT_INDEX_FILE",
            "GIT_COMMON_DIR",
            "GIT_OBJECT_DIRECTORY",
            "GIT_ALTERNATE_OBJECT_DIRECTORIES",
            "GIT_NAMESPACE",
            "GIT_CONFIG");

    public record Result(int status, String output, String complaint) {
        /** Splits what {@link #attemptRecords} has read. */
        public List<String> records() {
            return output.isEmpty()
                    ? List.of()
                    : Pattern.compile("\0").splitAsStream(output).toList();
        }
    }

    /** Git gets this environment, less the server's secrets and whatever would point it at another repository. */
    public Git(Path folder, Map<String, String> environment) {
        this(folder, inherited(environment), "", TIMEOUT);
    }

    public Git(Path folder) {
        this(folder, System.getenv());
    }

    private static Map<String, String> inherited(Map<String, String> environment) {
        Map<String, String> kept = new HashMap<>(environment);
        kept.keySet().removeIf(name -> name.startsWith("WORKBOARD_") || POINTERS.contains(name));
        kept.put("GIT_TERMINAL_PROMPT", "0");
        return kept;
    }

    public Git in(Path other) {
        return new Git(other, variables, input, timeout);
    }

    public Git with(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(variables);
        all.putAll(more);
        return new Git(folder, all, input, timeout);
    }

    /** Adds a setting that outranks every file. It travels in the environment, so no password reaches a disk or a list of processes. */
    public Git setting(String key, String value) {
        String counted = variables.getOrDefault(SETTINGS_COUNT, "");
        int count = counted.matches("\\d{1,6}") ? Integer.parseInt(counted) : 0;
        return with(Map.of(
                SETTINGS_COUNT,
                Integer.toString(count + 1),
                "GIT_CONFIG_KEY_" + count,
                key,
                "GIT_CONFIG_VALUE_" + count,
                value));
    }

    public Git reading(String text) {
        return new Git(folder, variables, GitPath.of(text).bytes(), timeout);
    }

    public Git reading(byte[] bytes) {
        return new Git(folder, variables, new String(bytes, ISO_8859_1), timeout);
    }

    /** Gives records as the input of a command with {@code -z}. */
    public Git readingRecords(Stream<String> records) {
        return new Git(folder, variables, records.map(record -> record + "\0").collect(joining()), timeout);
    }

    public Git within(Duration limit) {
        return new Git(folder, variables, input, limit);
    }

    /** Returns what the command printed, without the space around it, and throws if it fails. */
    public String run(String... arguments) throws IOException {
        return succeeding(attempt(arguments), arguments).output.strip();
    }

    /** Returns the texts that a command with {@code -z} printed. */
    public List<String> names(String... arguments) throws IOException {
        return succeeding(attempt(arguments), arguments).records();
    }

    /** Returns the records that a command with {@code -z} printed, with a character for each byte, as {@link GitPath} holds them. */
    public List<String> records(String... arguments) throws IOException {
        return succeeding(attemptRecords(arguments), arguments).records();
    }

    /** Writes an output of any length to a file. */
    public void runInto(Path file, String... arguments) throws IOException {
        succeeding(execute(file, arguments), arguments);
    }

    /** Gives the command a file of any length as its input. */
    void runOn(Path file, String... arguments) throws IOException {
        succeeding(execute(file, Path.of("/dev/null"), arguments), arguments);
    }

    public Result attempt(String... arguments) throws IOException {
        return attempt(UTF_8, arguments);
    }

    public Result attemptRecords(String... arguments) throws IOException {
        return attempt(ISO_8859_1, arguments);
    }

    private Result attempt(Charset charset, String... arguments) throws IOException {
        Path printed = Files.createTempFile("workboard-git", null);
        try {
            Result result = execute(printed, arguments);
            if (Files.size(printed) > LONGEST_OUTPUT) {
                throw new IOException("git " + arguments[0] + " printed more than " + (LONGEST_OUTPUT >> 20) + " MiB");
            }
            return new Result(result.status, new String(Files.readAllBytes(printed), charset), result.complaint);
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
        if (input.isEmpty()) {
            return execute(Path.of("/dev/null"), output, arguments);
        }
        Path given = Files.writeString(Files.createTempFile("workboard-git", null), input, ISO_8859_1);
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
        builder.environment().clear();
        builder.environment().putAll(variables);
        try {
            int status = await(builder.start(), arguments[0]);
            try (InputStream complaint = Files.newInputStream(errors)) {
                return new Result(
                        status,
                        "",
                        withoutPasswords(new String(complaint.readNBytes(LONGEST_COMPLAINT), UTF_8))
                                .strip());
            }
        } finally {
            Files.delete(errors);
        }
    }

    /** Takes the user and the password out of each web address in a text. */
    public static String withoutPasswords(String text) {
        return text.replaceAll("(https?://)[^/\\s]+@", "$1");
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

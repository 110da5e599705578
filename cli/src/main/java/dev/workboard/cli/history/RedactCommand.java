package dev.workboard.cli.history;

import static dev.workboard.cli.backend.Params.params;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.backend.RemoteBackend;
import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.cli.terminal.Terminal;
import java.io.Console;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        description =
                "Erase an event's free text and attachment, or a secret wherever it is, for good and on disk too, and record who did and why. For the owner only.")
public final class RedactCommand extends ClientCommand {
    /** More than the server takes, so that a longer text is refused and not cut. */
    private static final int LONGEST_INPUT = 256 * 1024;

    @Parameters(arity = "0..1", paramLabel = "POSITION", description = "The event's, as history and log show it.")
    @Nullable
    Long position;

    @Option(
            names = "--text",
            description =
                    "In place of a position: read a secret from standard input, and erase it from all events, attachments, stored changes, sessions and workers' output.")
    boolean text;

    @Option(
            names = "--reason",
            required = true,
            paramLabel = "TEXT",
            description = "Stays in the log, so not the secret itself.")
    String reason = "";

    @Override
    protected Backend connect() {
        // There is no timeout, because a redaction takes as long as rewriting the database's files.
        return Backend.of(this::folder, terminal, new RemoteBackend.CallOptions(null, 0));
    }

    @Override
    protected void run(Backend backend) {
        if (text == (position != null)) {
            throw new CommandFailure("Give either a POSITION, or --text with the secret on standard input.", null);
        }
        if (position == null) {
            redactText(backend);
        } else {
            redactEvent(backend, position);
        }
    }

    private void redactText(Backend backend) {
        JsonNode answer = backend.call(
                "workboard.events.redactText",
                params().put("text", readSecret()).put("reason", reason));
        print(answer, () -> {
            terminal.print(
                    "Erased the text. Events: " + answer.path("positions").size() + ". Session records: "
                            + answer.path("sessionRecords") + ". Outputs of runs: " + answer.path("runs")
                            + ". Stored changes: " + answer.path("changes") + ".");
            answer.path("commits")
                    .forEach(commit -> terminal.print(
                            "It stays in the commit " + commit.path("commit").asString() + " of "
                                    + commit.path("repository").asString() + "."));
            answer.path("unsearched")
                    .forEach(why -> terminal.print(Terminal.oneLine("Git was not searched in " + why.asString())));
            if (!answer.path("retainedAt").isEmpty()) {
                terminal.print("It stays in an id, key or name at: " + positions(answer.path("retainedAt")));
            }
            terminal.print("Encoded copies, workspaces, and earlier backups and exports still hold what they held.");
        });
    }

    /** At a terminal, the secret is asked for and not shown. */
    @SuppressWarnings("SystemConsoleNull") // a console without a terminal, which Java 22 to 24 give, is ruled out below
    private static String readSecret() {
        Console console = System.console();
        try {
            return console == null || !isTerminal(console)
                    ? new String(System.in.readNBytes(LONGEST_INPUT), UTF_8)
                    : new String(requireNonNullElse(console.readPassword("Text to erase: "), new char[0]));
        } catch (IOException e) {
            throw new CommandFailure("Standard input could not be read: " + e.getMessage(), e);
        }
    }

    /** Java 22 added {@code isTerminal}. Before it, every console was one. */
    private static boolean isTerminal(Console console) {
        try {
            return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException olderJava) {
            return true;
        }
    }

    private static String positions(JsonNode list) {
        return list.valueStream().map(JsonNode::asString).collect(joining(", "));
    }

    private void redactEvent(Backend backend, long position) {
        JsonNode answer = backend.call(
                "workboard.events.redact", params().put("position", position).put("reason", reason));
        print(answer, () -> {
            terminal.print("Redacted position " + position
                    + ". Earlier backups, exports and workers' output still hold what they held.");
            if (!answer.path("copies").isEmpty()) {
                terminal.print("Workboard's own copies of it were erased at: " + positions(answer.path("copies")));
            }
            if (!answer.path("sameTextAt").isEmpty()) {
                terminal.print("Some of the erased text is also at: " + positions(answer.path("sameTextAt")));
            }
            terminal.print(
                    "What people and agents have quoted may remain. To erase a secret everywhere, use redact --text.");
        });
    }
}

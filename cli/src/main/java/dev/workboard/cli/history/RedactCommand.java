package dev.workboard.cli.history;

import static dev.workboard.client.Rpc.params;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.cli.terminal.Keyboard;
import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.PlainText;
import dev.workboard.client.RemoteBackend;
import dev.workboard.client.Reply;
import dev.workboard.client.Rpcs;
import dev.workboard.protocol.history.RedactionOperations;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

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
        return connector().connect(new RemoteBackend.CallOptions(null, 0));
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
        Reply<RedactionOperations.TextRedacted> reply = backend.call(
                Rpcs.REDACT_TEXT, params().put("text", readSecret()).put("reason", reason));
        print(reply, answer -> {
            terminal.print("Erased the text. Events: " + answer.positions().size() + ". Session records: "
                    + answer.sessionRecords() + ". Outputs of runs: " + answer.runs()
                    + ". Stored changes: " + answer.changes() + ".");
            answer.commits()
                    .forEach(commit -> terminal.print(
                            "It stays in the commit " + commit.commit() + " of " + commit.repository() + "."));
            answer.unsearched().forEach(why -> terminal.print(PlainText.oneLine("Git was not searched in " + why)));
            if (!answer.retainedAt().isEmpty()) {
                terminal.print("It stays in an id, key or name at: " + positions(answer.retainedAt()));
            }
            terminal.print("Encoded copies, workspaces, and earlier backups and exports still hold what they held.");
        });
    }

    /** At a terminal, the secret is asked for and not shown. */
    private String readSecret() {
        try {
            return Keyboard.isBehind(terminal.in())
                    ? Keyboard.readHidden("Text to erase: ", terminal.err())
                    : new String(terminal.in().readNBytes(LONGEST_INPUT), UTF_8);
        } catch (IOException e) {
            throw new CommandFailure("Standard input could not be read: " + e.getMessage(), e);
        }
    }

    private static String positions(List<Long> list) {
        return list.stream().map(String::valueOf).collect(joining(", "));
    }

    private void redactEvent(Backend backend, long position) {
        Reply<RedactionOperations.Redacted> reply =
                backend.call(Rpcs.REDACT, params().put("position", position).put("reason", reason));
        print(reply, answer -> {
            terminal.print("Redacted position " + position
                    + ". Earlier backups, exports and workers' output still hold what they held.");
            if (!answer.copies().isEmpty()) {
                terminal.print("Workboard's own copies of it were erased at: " + positions(answer.copies()));
            }
            if (!answer.sameTextAt().isEmpty()) {
                terminal.print("Some of the erased text is also at: " + positions(answer.sameTextAt()));
            }
            terminal.print(
                    "What people and agents have quoted may remain. To erase a secret everywhere, use redact --text.");
        });
    }
}

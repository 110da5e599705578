package dev.workboard.cli.maintenance;

import dev.workboard.cli.subcommand.FolderCommand;
import dev.workboard.cli.terminal.EventLine;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.PlainText;
import dev.workboard.log.Checkpoint;
import dev.workboard.maintenance.DirectStore;
import dev.workboard.maintenance.Verification;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Check every digest, the chain and the blobs, and that the views and guard tables equal a fresh replay. A server may be running.")
public final class VerifyCommand extends FolderCommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "An export of events to check in place of the data folder, or with --key a receipt.")
    @Nullable
    Path file;

    @Option(
            names = "--head",
            paramLabel = "POSITION:HASH",
            description =
                    "A checkpoint that was kept elsewhere. It also catches a log that was cut short or rewritten whole.")
    @Nullable
    String head;

    @Option(
            names = "--key",
            paramLabel = "PEM",
            description = "A file with the public key that should have signed the receipt.")
    @Nullable
    Path key;

    @Override
    protected @Nullable Path file() {
        return file;
    }

    @Override
    protected boolean needsFolder() {
        return file == null && key == null;
    }

    @Override
    protected String work() throws IOException {
        if (key != null) {
            return ReceiptCheck.of(file, key);
        }
        Verification.Sound sound;
        if (file != null) {
            sound = Verification.ofExport(file, expected(), this);
        } else {
            try (DirectStore store = DirectStore.existing(folder())) {
                sound = Verification.of(store, expected(), this);
            }
        }
        StringJoiner report = new StringJoiner("\n")
                .add("Verified " + count(sound.head().position(), "event") + ".")
                .add("head " + head(sound.head()));
        sound.redactions()
                .forEach(redaction -> report.add(
                        PlainText.oneLine("redacted " + redaction.event().position() + " at position "
                                + redaction.row().position() + ", "
                                + EventLine.time(redaction.row().at()) + ", by "
                                + redaction.row().actor().id() + ": "
                                + redaction.event().reason())));
        return report.toString();
    }

    private @Nullable Checkpoint expected() {
        if (head != null && !head.matches("\\d{1,18}:\\p{XDigit}{64}")) {
            throw new CommandFailure("--head must be POSITION:HASH, as verify prints it.", null);
        }
        return head == null
                ? null
                : new Checkpoint(
                        Long.parseLong(head.substring(0, head.indexOf(':'))),
                        head.substring(head.indexOf(':') + 1).toLowerCase(Locale.ROOT));
    }
}

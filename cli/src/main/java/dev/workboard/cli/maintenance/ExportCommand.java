package dev.workboard.cli.maintenance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.cli.subcommand.FolderCommand;
import dev.workboard.cli.subcommand.MomentOption;
import dev.workboard.client.CommandFailure;
import dev.workboard.domain.board.BoardId;
import dev.workboard.maintenance.DirectStore;
import dev.workboard.maintenance.Export;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Write the cards, or the log's events, to standard output or a file. A server may be running.")
public final class ExportCommand extends FolderCommand {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "json (the default), csv, markdown, or events: JSON Lines that verify can check.")
    Export.Format format = Export.Format.JSON;

    @Option(names = "--board", paramLabel = "ID", description = "Only this board's cards.")
    @Nullable
    String board;

    @Option(names = "--at", paramLabel = "WHEN", description = "As of " + MomentOption.FORMS)
    @Nullable
    String at;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "It is replaced only by a complete export.")
    @Nullable
    Path output;

    @Override
    protected @Nullable Path file() {
        return output;
    }

    @Override
    protected String work() throws IOException {
        if (output == null) {
            return export(terminal.out());
        }
        refuseDataFolderFile(output);
        // A device or a pipe cannot be replaced, and is written as it is.
        boolean replaced = !Files.exists(output) || Files.isRegularFile(output);
        Path written = replaced ? output.resolveSibling("." + output.getFileName() + ".partial") : output;
        if (replaced) {
            written.toFile().deleteOnExit(); // in case a signal ends the process
        }
        try {
            String outcome;
            try (PrintWriter out = new PrintWriter(Files.newOutputStream(written), false, UTF_8)) {
                outcome = export(out);
            }
            Files.move(written, output, StandardCopyOption.REPLACE_EXISTING);
            return outcome;
        } finally {
            if (replaced) {
                Files.deleteIfExists(written);
            }
        }
    }

    private String export(PrintWriter out) {
        try (DirectStore store = DirectStore.existing(folder())) {
            long written = Export.write(
                    store,
                    format,
                    board == null ? null : BoardId.parse(board.strip()),
                    MomentOption.parse(at),
                    out,
                    this);
            if (out.checkError()) {
                throw new CommandFailure(
                        "The export could not be written to its end. Is the disk full, or the pipe closed?", null);
            }
            return "Exported " + count(written, format == Export.Format.EVENTS ? "event" : "card") + " to " + output
                    + ".";
        }
    }

    @Override
    protected void tell(String outcome) {
        if (output != null) {
            terminal.report(outcome);
        }
    }
}

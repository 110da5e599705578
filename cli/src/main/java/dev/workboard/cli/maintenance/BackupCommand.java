package dev.workboard.cli.maintenance;

import dev.workboard.cli.subcommand.FolderCommand;
import dev.workboard.log.Checkpoint;
import dev.workboard.maintenance.Backups;
import dev.workboard.maintenance.DirectStore;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Copy the log, attachments, keys, sessions, settings and the signing key into one new file. A server may be running.")
public final class BackupCommand extends FolderCommand {
    @Parameters(paramLabel = "FILE", description = "It must not exist yet.")
    Path file = Path.of("");

    @Override
    protected Path file() {
        return file;
    }

    @Override
    protected String work() throws IOException {
        refuseDataFolderFile(file);
        try (DirectStore store = DirectStore.existing(folder())) {
            Checkpoint head = withProgress("Copying", () -> Backups.take(store, file));
            return "Backed up " + count(head.position(), "event") + " to " + file + ".\nhead " + head(head);
        }
    }
}

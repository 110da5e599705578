package dev.workboard.cli.maintenance;

import dev.workboard.cli.subcommand.FolderCommand;
import dev.workboard.log.Checkpoint;
import dev.workboard.maintenance.Backups;
import dev.workboard.maintenance.DirectStore;
import dev.workboard.node.config.DataFolder;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Check a backup's chain, and restore it into an empty data folder, or into the empty database at WORKBOARD_DATABASE_URL.")
public final class RestoreCommand extends FolderCommand {
    @Parameters(paramLabel = "FILE", description = "What backup wrote.")
    Path file = Path.of("");

    @Override
    protected Path file() {
        return file;
    }

    @Override
    protected String work() throws IOException {
        DataFolder folder = folder();
        Backups.Restored restored = Backups.restore(file, folder, this);
        Checkpoint head = restored.head();
        if (restored.lacksKey()) {
            terminal.report(
                    "The signing key is missing, because this backup is from before backups held it. Copy signing-key.pem from the old data folder, or receipts are signed with a new key.");
        }
        try (DirectStore store = new DirectStore(folder)) {
            store.catchUp(this);
        }
        return "Restored " + count(head.position(), "event")
                + (folder.databaseUrl() == null ? " into " + folder.path() : " " + folder.database()) + ".\nhead "
                + head(head);
    }
}

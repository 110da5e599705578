package dev.workboard.cli;

import dev.workboard.api.config.DataFolder;
import dev.workboard.api.maintenance.Backups;
import dev.workboard.api.maintenance.Store;
import dev.workboard.log.Checkpoint;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Check a backup's chain, and restore it into an empty data folder, or into the empty database at WORKBOARD_DATABASE_URL.")
final class RestoreCommand extends FolderCommand {
    @Parameters(paramLabel = "FILE", description = "What backup wrote.")
    Path file = Path.of("");

    @Override
    Path file() {
        return file;
    }

    @Override
    String work() throws IOException {
        DataFolder folder = folder();
        Checkpoint head = Backups.restore(file, folder, this);
        try (Store store = new Store(folder)) {
            store.catchUp(this);
        }
        return "Restored " + count(head.position(), "event")
                + (folder.databaseUrl() == null ? " into " + folder.path() : " " + folder.database()) + ".\nhead "
                + head(head);
    }
}

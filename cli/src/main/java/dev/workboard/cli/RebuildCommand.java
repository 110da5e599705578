package dev.workboard.cli;

import dev.workboard.maintenance.DirectStore;
import dev.workboard.maintenance.Rebuild;
import picocli.CommandLine.Command;

@Command(description = "Make the views and the guard tables anew from the log. Stop the server first.")
final class RebuildCommand extends FolderCommand {
    @Override
    String work() {
        try (DirectStore store = DirectStore.existing(folder())) {
            return "Rebuilt the views and guard tables from " + count(Rebuild.run(store, this), "event") + ".";
        }
    }
}

package dev.workboard.cli;

import dev.workboard.api.maintenance.Rebuild;
import dev.workboard.api.maintenance.Store;
import picocli.CommandLine.Command;

@Command(description = "Make the views and the guard tables anew from the log. Stop the server first.")
final class RebuildCommand extends FolderCommand {
    @Override
    String work() {
        try (Store store = Store.existing(folder())) {
            return "Rebuilt the views and guard tables from " + count(Rebuild.run(store, this), "event") + ".";
        }
    }
}

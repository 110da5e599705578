package dev.workboard.cli.maintenance;

import dev.workboard.cli.subcommand.FolderCommand;
import dev.workboard.maintenance.DirectStore;
import dev.workboard.maintenance.Rebuild;
import picocli.CommandLine.Command;

@Command(description = "Make the views and the guard tables anew from the log. Stop the server first.")
public final class RebuildCommand extends FolderCommand {
    @Override
    protected String work() {
        try (DirectStore store = DirectStore.existing(folder())) {
            return "Rebuilt the views and guard tables from " + count(Rebuild.run(store, this), "event") + ".";
        }
    }
}

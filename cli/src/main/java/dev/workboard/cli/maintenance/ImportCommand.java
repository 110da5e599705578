package dev.workboard.cli.maintenance;

import dev.workboard.cli.subcommand.FolderCommand;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.PlainText;
import dev.workboard.command.importing.Import;
import dev.workboard.domain.Refusal;
import dev.workboard.maintenance.DirectStore;
import dev.workboard.maintenance.importing.ImportFile;
import dev.workboard.node.wire.Failure;
import dev.workboard.protocol.ImportedItems;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Import an export of Jira, Linear, GitHub, Beads, Trello or Workboard, OpenClaw's workboard.sqlite, or a CSV of cards: all of it or nothing. A second run adds nothing. A server may be running.")
public final class ImportCommand extends FolderCommand {
    @Parameters(paramLabel = "FILE", description = "It is only read.")
    Path file = Path.of("");

    @Option(names = "--dry-run", description = "Check the file and say what it would add, but add nothing.")
    boolean dryRun;

    @Option(
            names = "--board",
            paramLabel = "ID",
            description = "The board of the cards that name none. Default: default.")
    @Nullable
    String board;

    @Option(
            names = "--map",
            paramLabel = "WORD=MEANING",
            description =
                    "What one of the file's statuses, priorities or columns means, such as 'In QA=review', 'P5=low' or 'Onderwerp=title'. It may be given several times.")
    Map<String, String> meanings = new LinkedHashMap<>();

    @Override
    protected Path file() {
        return file;
    }

    @Override
    protected String work() throws IOException {
        ImportFile incoming = explainingRefusal(() -> ImportFile.read(
                file, new ImportedItems(), System.currentTimeMillis(), new ImportFile.Options(board, meanings, this)));
        Import command = incoming.command(dryRun);
        Import.Summary added;
        try (DirectStore store = new DirectStore(folder())) {
            added = explainingRefusal(() -> store.add(command));
            store.catchUp(this);
        }
        StringJoiner summary = new StringJoiner("\n")
                .add((dryRun ? "Would import " : "Imported ") + count(added.cards(), "card") + ", "
                        + count(added.boards(), "board") + " and " + count(added.subscriptions(), "subscription")
                        + ".");
        int known = command.cards().size()
                + command.boards().size()
                + command.subscriptions().size()
                - added.cards()
                - added.boards()
                - added.subscriptions();
        if (known > 0) {
            summary.add("Left as they are here: " + count(known, "item") + " whose id the log already has.");
        }
        if (added.looseLinks() > 0) {
            summary.add("Kept as plain links, because the other card is not here: " + count(added.looseLinks(), "link")
                    + " to a parent, child or whole.");
        }
        incoming.warnings().forEach(warning -> summary.add(PlainText.oneLine(warning)));
        return summary.toString();
    }

    private <T> T explainingRefusal(FileWork<T> step) throws IOException {
        try {
            return step.run();
        } catch (Refusal | CompletionException e) {
            throw new CommandFailure(
                    "Nothing was imported from " + file + ". " + Failure.of(e).message(), e);
        }
    }
}

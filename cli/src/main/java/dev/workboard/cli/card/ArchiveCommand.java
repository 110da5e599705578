package dev.workboard.cli.card;

import dev.workboard.cli.subcommand.CardCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Archive a card, or restore it.")
public final class ArchiveCommand extends CardCommand {
    @Option(names = "--restore", description = "Take it out of the archive.")
    boolean restore;

    @Override
    protected void run(Backend backend) {
        printCard(backend.call(Rpcs.ARCHIVE, cardParams(backend).put("archived", !restore)));
    }
}

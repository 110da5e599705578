package dev.workboard.workers.fleet;

import dev.workboard.domain.card.Card;
import dev.workboard.table.RunnerRunTable;
import dev.workboard.table.RunnerRunTable.Code;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The work with Git that a run on a runner needs on the server. */
public interface CodeExchange {
    /**
     * What a runner needs beside a pack.
     *
     * @param shallow the commits at which the history is cut off
     * @param layout says in JSON how to fill a worktree from the pack
     */
    record Packed(List<String> shallow, String layout) {}

    /** Names the commit on which a run starts, which is what the card's prepared folder holds. */
    Code lend(String repository, Card card) throws IOException;

    /** Packs a run's code for a runner that has some commits. */
    Packed pack(RunnerRunTable.Run run, List<String> known, Path file) throws IOException;

    /** Takes a run's work, and refuses a pack that holds anything else. */
    void takeBack(RunnerRunTable.Run run, Sync.Change change, Path pack) throws IOException;
}

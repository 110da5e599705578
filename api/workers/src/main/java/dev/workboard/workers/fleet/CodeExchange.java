package dev.workboard.workers.fleet;

import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.domain.card.Card;
import dev.workboard.table.RunnerRunTable.Code;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The work with Git that a run on a runner needs on the server. */
public interface CodeExchange {
    /** Turns the card's prepared folder into the commit on which its run starts. */
    Code lend(String repository, Card card) throws IOException;

    /** Packs that commit for a runner that has some others, and returns the commits at which the history is cut off. */
    List<String> pack(Code code, List<String> known, Path file) throws IOException;

    /** Takes a run's work, and refuses a pack that holds anything else. */
    void takeBack(RunClaim run, Code code, String commit, Path pack) throws IOException;
}

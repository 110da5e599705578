package dev.workboard.delivery.landing;

import dev.workboard.command.gate.ChangeRound;
import dev.workboard.delivery.check.CheckRun;
import dev.workboard.delivery.git.ScratchRepository;
import dev.workboard.node.config.Repository;
import java.util.List;
import java.util.Map;

/**
 * Changes as one commit each on a tip, in the queue's order, with the run of the last commit's checks.
 *
 * @param store has the commits. They enter the clone only from the branch, since workers can read the clone and a commit may hold hidden tests.
 */
public record Batch(
        String tip, Repository settings, ScratchRepository store, Map<ChangeRound, String> commits, CheckRun checks) {
    public String head() {
        return commits.values().stream().reduce(tip, (earlier, later) -> later);
    }

    public List<ChangeRound> rounds() {
        return List.copyOf(commits.keySet());
    }

    Batch checked(CheckRun run) {
        return new Batch(tip, settings, store, commits, run);
    }
}

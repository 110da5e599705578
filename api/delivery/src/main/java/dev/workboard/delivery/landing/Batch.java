package dev.workboard.delivery.landing;

import dev.workboard.command.gate.ChangeRound;
import dev.workboard.delivery.check.CheckRun;
import dev.workboard.delivery.git.BareRepository;
import java.util.List;
import java.util.Map;

/**
 * Changes as one commit each on a tip, in the queue's order, with the run of the last commit's checks.
 *
 * @param store has the commits
 */
record Batch(String tip, BareRepository store, Map<ChangeRound, String> commits, CheckRun checks) {
    String head() {
        return commits.values().stream().reduce(tip, (earlier, later) -> later);
    }

    List<ChangeRound> rounds() {
        return List.copyOf(commits.keySet());
    }
}

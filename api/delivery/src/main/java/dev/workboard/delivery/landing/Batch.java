package dev.workboard.delivery.landing;

import dev.workboard.command.gate.ChangeRound;
import dev.workboard.delivery.check.Checks;
import dev.workboard.node.config.Repository;
import java.util.List;
import java.util.Map;

/** Changes as one commit each on a tip, in the queue's order, with the outcome of the last commit's checks. */
public record Batch(String tip, Repository settings, Map<ChangeRound, String> commits, Checks.Outcome checks) {
    public String head() {
        return commits.values().stream().reduce(tip, (earlier, later) -> later);
    }

    public List<ChangeRound> rounds() {
        return List.copyOf(commits.keySet());
    }
}

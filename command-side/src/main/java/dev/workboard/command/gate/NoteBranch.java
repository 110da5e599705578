package dev.workboard.command.gate;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.repository.BranchFirstSeen;
import java.util.List;

/** Returns the commit at which a branch was first seen, which is this one if it never was. */
public record NoteBranch(String repository, String branch, String tip) implements Command<String> {
    @Override
    public String run(Call call) {
        String id = repository + "/" + branch;
        BranchFirstSeen known = call.find(BranchFirstSeen.STREAM, id);
        return requireNonNull(
                        known != null
                                ? known
                                : call.write(BranchFirstSeen.STREAM, id, List.of(new BranchFirstSeen(tip))))
                .commit();
    }
}

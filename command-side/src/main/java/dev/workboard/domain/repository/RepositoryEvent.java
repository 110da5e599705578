package dev.workboard.domain.repository;

import dev.workboard.domain.BlobHash;
import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import dev.workboard.domain.card.CheckResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What Workboard has found out about a repository of its settings. */
public sealed interface RepositoryEvent extends DomainEvent {
    /**
     * The result of the setup and the checks on a tip of the branch.
     *
     * @param settings a digest of the settings that the result depends on
     * @param tests the outcome of each single test, if the checks wrote reports
     */
    record BaselineRecorded(
            @Retained String commit,
            @Retained String settings,
            List<CheckResult> checks,
            GeneratedFiles generated,
            @BlobHash @Nullable String tests)
            implements RepositoryEvent {
        public boolean passed() {
            return checks.stream().allMatch(CheckResult::passed);
        }
    }

    /** The branch had commits of cards that the log did not know of, as after a restore. Up to this tip, those cards have been made done. */
    record BranchReconciled(@Retained String tip) implements RepositoryEvent {}

    /** No card can start on the repository, for this reason. Without one, that is over. */
    record RepositoryHeld(@FreeText @Nullable String reason) implements RepositoryEvent {}
}

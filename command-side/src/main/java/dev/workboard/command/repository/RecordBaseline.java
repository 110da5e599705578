package dev.workboard.command.repository;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.repository.GeneratedFiles;
import dev.workboard.domain.repository.RepositoryEvent;
import dev.workboard.domain.repository.RepositoryState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records a baseline, and stores the outcomes of its single tests if there are any. */
@SuppressWarnings("ArrayRecordComponent") // commands are never compared
public record RecordBaseline(
        String repository,
        String commit,
        String settings,
        List<CheckResult> checks,
        GeneratedFiles generated,
        byte @Nullable [] tests)
        implements Command<RepositoryState.Baseline> {
    @Override
    public RepositoryState.Baseline run(Call call) {
        RepositoryEvent.BaselineRecorded baseline = new RepositoryEvent.BaselineRecorded(
                commit, settings, checks, generated, tests == null ? null : call.putBlob(tests));
        call.write(RepositoryState.STREAM, repository, List.of(baseline));
        return new RepositoryState.Baseline(call.now(), baseline);
    }
}

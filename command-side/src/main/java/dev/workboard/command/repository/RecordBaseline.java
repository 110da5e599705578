package dev.workboard.command.repository;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.repository.RepositoryEvent;
import dev.workboard.domain.repository.RepositoryState;
import java.util.List;

public record RecordBaseline(String repository, RepositoryEvent.BaselineRecorded baseline)
        implements Command<RepositoryState.Baseline> {
    @Override
    public RepositoryState.Baseline run(Call call) {
        call.write(RepositoryState.STREAM, repository, List.of(baseline));
        return new RepositoryState.Baseline(call.now(), baseline);
    }
}

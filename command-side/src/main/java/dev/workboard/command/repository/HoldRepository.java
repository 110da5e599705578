package dev.workboard.command.repository;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Text;
import dev.workboard.domain.repository.RepositoryEvent;
import dev.workboard.domain.repository.RepositoryState;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Notes what keeps cards from starting on a repository, or with no reason, that nothing does. A reason that is noted already is not written again. */
public record HoldRepository(String repository, @Nullable String reason) implements Command<Boolean> {
    public static final int LONGEST_REASON = 2000;

    @Override
    public Boolean run(Call call) {
        RepositoryState known = call.find(RepositoryState.STREAM, repository);
        String cut = reason == null ? null : Text.cut(reason, LONGEST_REASON);
        boolean isNews = !Objects.equals(known == null ? null : known.obstacle(), cut);
        if (isNews) {
            call.write(RepositoryState.STREAM, repository, List.of(new RepositoryEvent.RepositoryHeld(cut)));
        }
        return isNews;
    }
}

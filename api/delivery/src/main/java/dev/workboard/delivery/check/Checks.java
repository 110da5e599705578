package dev.workboard.delivery.check;

import dev.workboard.delivery.repository.Project;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.repository.GeneratedFiles;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a repository's setup and checks on a commit. Whoever asks records the results in the log. */
public interface Checks {
    /** Why a commit is checked. Each purpose has places of its own, so that none waits for another. */
    enum Purpose {
        CHECK,
        QUEUE,
        BASELINE
    }

    /**
     * Asks for the checks of one commit.
     *
     * @param base the commit of the branch on which {@code commit} stands
     * @param message if it is given, the checkout's hooks also run, as for a commit with this message on {@code base}
     * @param wanted is asked now and then, and ends the run with a {@link CancellationException} by saying no
     * @param progress is told the name of each step as it begins
     */
    record Request(
            Project project,
            Purpose purpose,
            String commit,
            String base,
            @Nullable String message,
            BooleanSupplier wanted,
            Consumer<String> progress) {}

    /** {@code results} has each check, or only the setup if that has failed. */
    record Outcome(List<CheckResult> results, GeneratedFiles generated) {
        public boolean passed() {
            return results.stream().allMatch(CheckResult::passed);
        }
    }

    /** Throws if the checks cannot run for a reason that is not the commit's. */
    Outcome run(Request request) throws IOException;
}

package dev.workboard.delivery.check;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.repository.Project;
import dev.workboard.domain.card.Card;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Asks for the checks of one commit.
 *
 * @param repository the one that has the commit. It is the clone, or else a private store that no other run may read.
 * @param base the commit of the branch on which {@code commit} stands
 * @param cards those whose changes the commit holds
 * @param message if it is given, the checkout's hooks also run, as for a commit with this message on {@code base}
 * @param only if it is given, just that check or hook runs after the setup
 * @param wanted is asked now and then, and ends the run with a {@link CancellationException} by saying no
 * @param progress is told the name of each step as it begins
 */
public record CheckRequest(
        Project project,
        BareRepository repository,
        Purpose purpose,
        String commit,
        String base,
        List<Card> cards,
        @Nullable String message,
        @Nullable Only only,
        BooleanSupplier wanted,
        Consumer<String> progress) {
    /** Why a commit is checked. Each purpose has places of its own, so that none waits for another. */
    public enum Purpose {
        CHECK,
        QUEUE,
        BASELINE
    }

    /** One check, which waits up to {@code patience} for the repository's other checks to end, so that it has the machine to itself. */
    public record Only(String name, Duration patience) {}

    /** Asks for all checks, and no hooks. */
    public static CheckRequest of(
            Project project,
            BareRepository repository,
            Purpose purpose,
            String commit,
            String base,
            List<Card> cards,
            BooleanSupplier wanted) {
        return new CheckRequest(project, repository, purpose, commit, base, cards, null, null, wanted, step -> {});
    }

    public CheckRequest withHooks(String commitMessage) {
        return new CheckRequest(
                project, repository, purpose, commit, base, cards, commitMessage, only, wanted, progress);
    }

    public CheckRequest reporting(Consumer<String> steps) {
        return new CheckRequest(project, repository, purpose, commit, base, cards, message, only, wanted, steps);
    }

    public CheckRequest limitedTo(Only one) {
        return new CheckRequest(project, repository, purpose, commit, base, cards, message, one, wanted, progress);
    }

    /** Asks for all checks, and no hooks, on another commit. */
    public CheckRequest on(String other) {
        return new CheckRequest(project, repository, purpose, other, base, cards, null, null, wanted, progress);
    }

    /** Returns the request for the runs that are compared with one that has ended, and so must have the same definition of the checks. */
    public CheckRequest like(CheckRun run) {
        return new CheckRequest(
                project.boundTo(run.definition()),
                repository,
                purpose,
                commit,
                base,
                cards,
                message,
                only,
                wanted,
                progress);
    }

    /** A whole run may become the baseline of the branch's next tip, which tells what the setup and the checks write. */
    public boolean findsWritten() {
        return only == null;
    }

    public boolean includes(String check) {
        return only == null || only.name.equals(check);
    }

    /** Whether the commit holds hidden acceptance tests, of which nothing may stay behind. */
    public boolean isConfidential() {
        return holdHiddenTests(cards);
    }

    public static boolean holdHiddenTests(List<Card> cards) {
        return cards.stream()
                .anyMatch(card ->
                        card.acceptance() != null && card.acceptance().tests().hidden());
    }
}

package dev.workboard.runner;

import dev.workboard.domain.Text;
import dev.workboard.domain.card.Hosts;
import dev.workboard.domain.card.Usage;
import dev.workboard.workers.engine.Review;
import dev.workboard.workers.fleet.Sync;
import dev.workboard.workers.runtime.RunRecorder;
import dev.workboard.workers.runtime.WorkerRuntime.Ending;
import java.util.Base64;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers what a run has to tell the server: its output, session and usage, and at last its end. */
final class RunReporter implements RunRecorder {
    private static final int LONGEST_FAILURE = 2000;

    final UnsentOutput output = new UnsentOutput();

    private final Sync.Start start;
    private @Nullable String session;
    private @Nullable Usage usage;
    private @Nullable String model;
    private @Nullable String warning;
    private @Nullable Review review;
    private @Nullable Ending ending;
    private Hosts hosts = Hosts.NONE;
    private long reportedUpTo;
    private @Nullable String reportedWarning;

    RunReporter(Sync.Start start) {
        this.start = start;
    }

    @Override
    public @Nullable String resumedSession() {
        return start.resumedSession();
    }

    @Override
    public Usage usedBefore() {
        return start.usedBefore();
    }

    @Override
    public @Nullable Long allowanceMicros() {
        return start.allowanceMicros();
    }

    @Override
    public synchronized void session(String id) {
        if (session != null && !session.equals(id)) {
            usage = null;
        }
        session = id;
    }

    @Override
    public synchronized void used(Usage sessionTotal, @Nullable String usedModel) {
        usage = sessionTotal;
        model = usedModel;
    }

    /** The server has recorded that from the runner's offer. */
    @Override
    public void isolated(boolean isolated) {}

    @Override
    public synchronized void contacted(Hosts more) {
        hosts = hosts.plus(more);
    }

    @Override
    public synchronized void warn(String message) {
        warning = message;
    }

    @Override
    public synchronized void reviewed(Review given) {
        if (review == null && start.reviews()) {
            review = given;
        }
    }

    synchronized void end(Ending how) {
        ending = how.failure() == null
                ? how
                : new Ending(how.outcome(), Text.cut(how.failure(), LONGEST_FAILURE), how.interruption());
    }

    synchronized boolean hasEnded() {
        return ending != null;
    }

    /** Whether the last report had no room for all the output. */
    synchronized boolean isBehind(int mostBytes) {
        return output.end() - reportedUpTo > mostBytes;
    }

    synchronized Sync.RunState report(int mostBytes, boolean alive, boolean stopping) {
        UnsentOutput.Piece piece = output.first(mostBytes);
        reportedUpTo = piece.end();
        reportedWarning = warning;
        return new Sync.RunState(
                start.runId(),
                piece.offset(),
                piece.bytes().length == 0 ? null : Base64.getEncoder().encodeToString(piece.bytes()),
                session,
                usage,
                model,
                warning,
                alive,
                stopping,
                review,
                hosts.orNull(),
                piece.end() == output.end() ? ending : null);
    }

    /** Drops what the last report held, now that the server has answered it. */
    synchronized void acknowledged() {
        output.dropUpTo(reportedUpTo);
        warning = Objects.equals(warning, reportedWarning) ? null : warning;
    }
}

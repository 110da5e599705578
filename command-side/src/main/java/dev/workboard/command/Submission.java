package dev.workboard.command;

import dev.workboard.domain.Actor;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A command on its way through the writer, and the caller's promise of its outcome. */
final class Submission<R> {
    final Command<R> command;
    final Actor actor;
    final CompletableFuture<R> answer = new CompletableFuture<>();

    /** Whether its group was full before its turn came, so that it must join the next one. */
    boolean postponed;

    private final long submitted = System.nanoTime();
    private @Nullable R result;
    private @Nullable Throwable failure;

    Submission(Command<R> command, Actor actor) {
        this.command = command;
        this.actor = actor;
    }

    void succeed(R outcome) {
        result = outcome;
        failure = null; // it may have been refused in a group that was then rolled back
    }

    void fail(Throwable cause) {
        failure = cause;
    }

    /** To be called only once the group's fate is known. */
    void answer(WriterMonitor monitor) {
        monitor.answered(command, failure, System.nanoTime() - submitted);
        if (failure == null) {
            answer.complete(result);
        } else {
            answer.completeExceptionally(failure);
        }
    }
}

package dev.workboard.command;

/** A request to change something. It takes effect whole, or is refused and leaves no trace. */
public interface Command<R> {
    /**
     * Decides and writes, on the writer's thread and under the log's write lock.
     *
     * @throws Refusal if a rule forbids it
     */
    R run(Call call);
}

package dev.workboard.command;

/** A request to change something. It takes effect whole, or is refused and leaves no trace. */
public interface Command<R> {
    /**
     * Decides and writes, on the writer's thread and under the log's write lock.
     *
     * @throws Refusal if a rule forbids it
     */
    R run(Call call);

    /** The type under which the command crosses the bus and is counted. A command that wraps another gives that one's. */
    default Class<?> commandType() {
        return getClass();
    }
}

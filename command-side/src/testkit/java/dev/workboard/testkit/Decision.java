package dev.workboard.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a command did: the "then" half of a {@link RuleFixture}. */
public final class Decision<R> {
    private final @Nullable R answer;
    private final @Nullable Refusal refusal;
    private final List<StreamWrite<?>> writes;

    Decision(@Nullable R answer, @Nullable Refusal refusal, List<StreamWrite<?>> writes) {
        this.answer = answer;
        this.refusal = refusal;
        this.writes = writes;
    }

    /** Asserts that the command appended exactly these writes, in this order, and returns its answer. */
    public R then(StreamWrite<?>... expected) {
        R accepted = thenAnswer();
        assertThat(writes).containsExactly(expected);
        return accepted;
    }

    /** Asserts that the command was accepted and appended nothing, and returns its answer. */
    public R thenNoEvents() {
        return then();
    }

    /** Asserts only that the command was accepted, for a test that is about its answer. */
    public R thenAnswer() {
        if (refusal != null) {
            throw new AssertionError("The command was refused with " + refusal.reason(), refusal);
        }
        return requireNonNull(answer);
    }

    /** Asserts that this rule refused the command, and that the log is as it was. */
    public void thenRefused(Refusal.Reason reason) {
        assertThat(writes).as("the writes of a command that should be refused").isEmpty();
        assertThat(refusal).as("a refusal, in place of the answer %s", answer).isNotNull();
        assertThat(refusal.reason()).as(refusal.getMessage()).isEqualTo(reason);
    }
}

package dev.workboard.command.gate;

import dev.workboard.domain.Values;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.HoldCause;
import dev.workboard.domain.card.TestCounts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the checks of a change come to. */
public sealed interface Verdict {
    /** The change goes on. If it has flags, it needs a person. {@code base} is the tip on which it has passed. */
    record Passed(List<Flag> flags, @Nullable TestCounts tests, String base) implements Verdict {
        public Passed with(Flag flag) {
            return new Passed(Values.plus(flags, flag), tests, base);
        }
    }

    /** These failures are the change's own, so it goes back to its worker. */
    record Failed(List<CheckResult> own) implements Verdict {}

    /** It lacks the test that its board asks for. */
    record Unproven(String reason) implements Verdict {}

    /** The failures are not the change's, so it waits. */
    record Held(String reason, @Nullable HoldCause cause) implements Verdict {}
}

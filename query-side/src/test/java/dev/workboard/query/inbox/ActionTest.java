package dev.workboard.query.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.rule.Hold;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ActionTest {
    @Test
    void theHoldsThatOnlyAPersonCanFreeHaveAnAction() {
        List<Refusal.Reason> freed = Stream.of(Refusal.Reason.values())
                .filter(reason -> Action.against(new Hold(reason, "", new CardId("parent")), true, parent -> true)
                        .isPresent())
                .toList();

        assertThat(freed.stream().map(Text::word))
                .containsExactlyInAnyOrder(
                        "parent_not_done", "retry_budget", "budget", "workspace", "no_runtime", "skills");
    }

    @Test
    void aHoldThatEndsWithTimeNeedsNobody() {
        assertThat(Action.against(Hold.until(1, Refusal.Reason.BUDGET, ""), true, parent -> true))
                .isEmpty();
        assertThat(Action.against(Hold.until(1, Refusal.Reason.RETRY_BUDGET, ""), true, parent -> true))
                .isEmpty();
    }
}

package dev.workboard.delivery.landing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.gate.ChangeRound;
import dev.workboard.domain.card.CardId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QueueStateTest {
    private static ChangeRound change(int number) {
        return new ChangeRound(new CardId("card-" + number), 1);
    }

    private static List<QueueState.Waiting> queue(int length) {
        return IntStream.range(0, length)
                .mapToObj(number -> new QueueState.Waiting(change(number), false))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    @Test
    void changesThatArriveJoinThoseThatAreBeingChecked() {
        assertThat(QueueState.FRESH.next(queue(3), List.of(change(1)), 0))
                .containsExactly(change(1), change(0), change(2));
        assertThat(QueueState.FRESH.next(queue(100), List.of(), 0)).hasSize(QueueState.LONGEST_TRAIN);
    }

    @Test
    void anOverriddenChangeLandsAlone() {
        List<QueueState.Waiting> queue = queue(4);
        queue.set(2, new QueueState.Waiting(change(2), true));

        assertThat(QueueState.FRESH.next(queue, List.of(), 0)).containsExactly(change(0), change(1));
        assertThat(QueueState.FRESH.next(queue.subList(2, 4), List.of(change(2)), 0))
                .containsExactly(change(2));
        assertThat(QueueState.FRESH.next(queue.subList(2, 4), List.of(), 0)).containsExactly(change(2));
    }

    @Test
    void aChangeThatCannotLandLetsTheOthersPassAndIsTriedAgainEverMoreRarely() {
        QueueState once = QueueState.FRESH.afterFault(change(0), 0);
        QueueState twice = once.afterFault(change(0), 1000);

        assertThat(once.next(queue(3), List.of(), 999)).containsExactly(change(1), change(2));
        assertThat(once.next(queue(3), List.of(), 1000)).containsExactly(change(0));
        assertThat(twice.next(queue(1), List.of(), 2999)).isEmpty();
        assertThat(twice.next(queue(1), List.of(), 3000)).containsExactly(change(0));
    }

    @Test
    void whenOneThatWasSetAsideLandsTheRestAreTriedTogether() {
        QueueState state = QueueState.FRESH;
        for (int number = 0; number < 3; number++) {
            state = state.afterFault(change(number), 0);
        }

        assertThat(state.afterLanding(List.of(change(0))).next(queue(3).subList(1, 3), List.of(), 0))
                .containsExactly(change(1), change(2));
    }
}

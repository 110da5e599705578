package dev.workboard.delivery.landing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.gate.ChangeRound;
import dev.workboard.domain.card.CardId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueueStateTest {
    private static ChangeRound change(int number) {
        return new ChangeRound(new CardId("card-" + number), 1);
    }

    private static List<QueueState.Waiting> queue(int length) {
        return IntStream.range(0, length)
                .mapToObj(number -> new QueueState.Waiting(change(number), false))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 17, 49})
    void oneBadChangeIsFoundByBisectionAndTheOthersLandInOrder(int bad) {
        List<QueueState.Waiting> queue = queue(50);
        List<ChangeRound> landed = new ArrayList<>();
        QueueState state = QueueState.FRESH;
        int runs = 0;
        for (; !queue.isEmpty(); runs++) {
            List<ChangeRound> batch = state.next(queue, 0);
            boolean passes = !batch.contains(change(bad));
            state = passes ? state.afterLanding(batch) : state.afterFailure(batch);
            landed.addAll(passes ? batch : List.of());
            queue.removeIf(waiting -> batch.contains(waiting.round()) && (passes || batch.size() == 1));
        }

        assertThat(landed)
                .isEqualTo(IntStream.range(0, 50)
                        .filter(number -> number != bad)
                        .mapToObj(QueueStateTest::change)
                        .toList());
        assertThat(runs).isLessThanOrEqualTo(9);
    }

    @Test
    void anOverriddenChangeLandsAlone() {
        List<QueueState.Waiting> queue = queue(4);
        queue.set(2, new QueueState.Waiting(change(2), true));

        assertThat(QueueState.FRESH.next(queue, 0)).containsExactly(change(0), change(1));
        assertThat(QueueState.FRESH.next(queue.subList(2, 4), 0)).containsExactly(change(2));
    }

    @Test
    void aChangeThatCannotLandLetsTheOthersPassAndIsTriedAgainEverMoreRarely() {
        QueueState once = QueueState.FRESH.afterFault(List.of(change(0)), 0);
        QueueState twice = once.afterFault(List.of(change(0)), 1000);

        assertThat(once.next(queue(3), 999)).containsExactly(change(1), change(2));
        assertThat(once.next(queue(3), 1000)).containsExactly(change(0));
        assertThat(twice.next(queue(1), 2999)).isEmpty();
        assertThat(twice.next(queue(1), 3000)).containsExactly(change(0));
    }

    @Test
    void whenOneThatWasSetAsideLandsTheRestAreTriedTogether() {
        QueueState state = QueueState.FRESH;
        for (int number = 0; number < 3; number++) {
            state = state.afterFault(List.of(change(number)), 0);
        }

        assertThat(state.afterLanding(List.of(change(0))).next(queue(3).subList(1, 3), 0))
                .containsExactly(change(1), change(2));
    }
}

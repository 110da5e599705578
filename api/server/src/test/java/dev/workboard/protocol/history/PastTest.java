package dev.workboard.protocol.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.RandomWork;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Tag("slow")
class PastTest {
    @TempDir
    Path data;

    private record Answered(long position, long time, JsonNode answer) {}

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {11, 12, 13})
    void whatIsReadAtAPastPositionIsWhatWasAnsweredThen(long seed) {
        try (RandomWork work = new RandomWork(data, seed)) {
            List<Answered> cards = new ArrayList<>();
            List<Answered> lists = new ArrayList<>();
            for (int step = 0; step < 400; step++) {
                long before = work.node.log().committed();
                JsonNode answer = work.step();
                for (long position = before + 1;
                        answer != null
                                && answer.has("card")
                                && position <= work.node.log().committed();
                        position++) {
                    cards.add(new Answered(position, 0, answer.get("card")));
                }
                if (step % 20 == 0) {
                    lists.add(new Answered(
                            work.node.log().committed(),
                            work.now.getAndIncrement(),
                            ((ObjectNode) work.call("cards.list")).without("revision")));
                }
            }
            assertThat(cards)
                    .hasSizeGreaterThan(200)
                    .allSatisfy(then -> assertThat(
                                    work.call("cards.get", "id", then.answer.get("id"), "atPosition", then.position)
                                            .get("card"))
                            .isEqualTo(then.answer));
            assertThat(lists)
                    .allSatisfy(then -> assertThat(List.of(
                                    work.call("cards.list", "atPosition", then.position),
                                    work.call("cards.list", "atTime", then.time)))
                            .extracting(list -> (JsonNode) ((ObjectNode) list).without("position"))
                            .containsOnly(then.answer));
        }
    }
}

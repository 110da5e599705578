package dev.workboard.command.dispatch;

import static dev.workboard.testkit.CardCommands.edit;
import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.guard.ReadyQueue;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Priority;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Hold;
import dev.workboard.domain.workspace.Workspace;
import dev.workboard.testkit.RuleFixture;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("both-databases")
class ReadyQueueTest extends RuleFixture {
    private static final List<String> LABELS = List.of("a", "b", "c", "d");

    private static List<String> someLabels(Random random) {
        return LABELS.stream().filter(label -> random.nextBoolean()).toList();
    }

    private List<CardId> queued(List<String> labels) {
        return store.run(call -> {
            ReadyQueue queue = call.guards().ready(call.now(), null, null, labels, assignee -> 0);
            List<CardId> ids = new ArrayList<>();
            for (ReadyQueue.Candidate next = queue.poll(); next != null; next = queue.poll()) {
                ids.add(next.id());
                queue.advance(next);
            }
            return ids;
        });
    }

    @Test
    void forAnyLabelsItGivesExactlyTheReadyCardsThatHaveThemAllInOrder() {
        Random random = new Random(7);
        List<CardId> ids = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            ids.add(givenCard(
                    titled("Card")
                            .with(Field.LABELS, someLabels(random))
                            .with(Field.BOARD_ID, new BoardId("b" + i % 2)),
                    Status.READY));
        }
        for (CardId id : ids.subList(0, 30)) {
            store.run(edit(
                    id,
                    Fields.NONE
                            .with(Field.LABELS, someLabels(random))
                            .with(Field.PRIORITY, Priority.values()[random.nextInt(4)])
                            .with(Field.ARCHIVED_AT, random.nextInt(5) == 0 ? now() : null)));
        }
        List<Card> ready = ids.stream()
                .map(store::card)
                .filter(card -> !card.archived())
                .sorted(Comparator.<Card>comparingInt(card -> card.priority().urgency())
                        .thenComparingLong(Card::position)
                        .thenComparingLong(Card::number))
                .toList();

        for (int i = 0; i < 30; i++) {
            List<String> wanted = someLabels(random);
            assertThat(queued(wanted))
                    .as("%s", wanted)
                    .isEqualTo(ready.stream()
                            .filter(card -> card.labels().containsAll(wanted))
                            .map(Card::id)
                            .toList());
        }
    }

    @Test
    void anAgentIdThatIsTooLongForAnIndexStillFindsOnlyItsOwnCards() {
        String stem = new Random(1)
                .ints(3000, 0x4E00, 0x9FFF)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        givenCard(titled("Another's").with(Field.AGENT_ID, stem + "a").with(Field.SESSION_KEY, stem), Status.READY);
        CardId own = givenCard(titled("Own").with(Field.AGENT_ID, stem + "b"), Status.READY);

        assertThat(when(new ClaimNext(stem + "b", null, List.of(), null, null))
                        .thenAnswer()
                        .claimed()
                        .card()
                        .id())
                .isEqualTo(own);
        assertThat(when(new ClaimNext(stem + "b", null, List.of(), null, null))
                        .thenNoEvents()
                        .busy()
                        .cardId())
                .isEqualTo(own);
    }

    @ParameterizedTest
    @CsvSource({"true, 1", "false, 2"})
    void heldCardsArePassedOverAsALaneOrAFewAtATime(boolean refusedAlike, int commands) {
        Fields inFolder =
                titled("Held").with(Field.WORKSPACE, new Workspace(Workspace.Kind.DIR, "/srv", null, null, null));
        IntStream.range(0, 150).forEach(i -> givenCard(inFolder, Status.READY));
        CardId free = givenCard("Free", Status.READY);
        Admission host = new Admission() {
            @Override
            public List<Hold> holds(Card card, Board board, String agent) {
                return card.hostPath() == null ? List.of() : List.of(new Hold(Refusal.Reason.WORKSPACE, "Not there."));
            }

            @Override
            public boolean refusesEveryFolder(String assignee) {
                return refusedAlike;
            }
        };

        PickToStart.Pick pick = new PickToStart.Pick(null, Map.of(), List.of(), false);
        for (int i = 0; i < commands; i++) {
            assertThat(pick.claimed()).isNull();
            pick = store.run(new PickToStart(null, host, 1, List.of(), List.of(), pick.passed()));
        }
        assertThat(pick.claimed().card().id()).isEqualTo(free);
    }
}

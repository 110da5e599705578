package dev.workboard.command.card;

import static dev.workboard.testkit.CardCommands.edit;
import static dev.workboard.testkit.CardCommands.move;
import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.dispatch.Explain;
import dev.workboard.command.dispatch.SettleCards;
import dev.workboard.domain.board.BoardEvent.BoardConfigured;
import dev.workboard.domain.board.BoardEvent.BoardCreated;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.BoardSettings;
import dev.workboard.domain.board.Orchestration;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.PlanEvent;
import dev.workboard.domain.card.PlanEvent.CardArchived;
import dev.workboard.domain.card.PlanEvent.CardScheduled;
import dev.workboard.domain.card.PlanEvent.ReadinessSuspended;
import dev.workboard.domain.card.Status;
import dev.workboard.testkit.RuleFixture;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("both-databases")
class AutoPromoteTest extends RuleFixture {
    private static final BoardId PLAIN = new BoardId("plain");

    @BeforeEach
    void givenTheDefaultBoardPromotesItself() {
        Orchestration automatic = new Orchestration(null, null, null, null, null, null, null, true);
        given(on(
                BoardId.DEFAULT,
                new BoardCreated(),
                new BoardConfigured(new BoardSettings(null, null, null, null, null, null, automatic), Set.of())));
    }

    @Test
    void aPersonsMoveToTheBacklogHolds() {
        CardId parent = givenCard("Parent", Status.TODO);
        CardId child = givenCard("Child", Status.TODO);
        givenDependency(parent, child);

        when(move(child, Status.BACKLOG))
                .then(on(child, moved(Status.TODO, Status.BACKLOG), new PlanEvent.CardShelved()));
        when(move(parent, Status.DONE)).then(on(parent, moved(Status.TODO, Status.DONE)));
        when(move(child, Status.TODO))
                .then(on(child, moved(Status.BACKLOG, Status.TODO)), on(child, moved(Status.TODO, Status.READY)));
    }

    @Test
    void aChildIsReadyInTheCallThatFinishesItsParentAndWaitsAgainWhenThatIsReopened() {
        CardId parent = givenCard("Parent", Status.TODO);
        CardId child = givenCard("Child", Status.TODO);
        givenDependency(parent, child);
        givenDependency(parent, givenCard(titled("On another board").with(Field.BOARD_ID, PLAIN), Status.TODO));

        when(move(parent, Status.DONE))
                .then(on(parent, moved(Status.TODO, Status.DONE)), on(child, moved(Status.TODO, Status.READY)));
        when(move(parent, Status.TODO))
                .then(
                        on(parent, moved(Status.DONE, Status.TODO)),
                        on(child, moved(Status.READY, Status.TODO), new ReadinessSuspended()));
    }

    @ParameterizedTest
    @EnumSource(names = {"READY", "TODO"})
    void removingMistakenLinksRestoresTheStatus(Status status) {
        CardId child = givenCard("Child", status);
        CardId first = givenCard("First", Status.TODO);
        CardId second = givenCard("Second", Status.TODO);
        store.run(new LinkDependency(Target.of(first), Target.of(child)));
        store.run(new LinkDependency(Target.of(second), Target.of(child)));

        assertThat(when(new UnlinkDependency(Target.of(first), Target.of(child)))
                        .thenAnswer()
                        .status())
                .isEqualTo(Status.TODO);
        when(new DeleteCard(Target.of(second))).thenAnswer();
        assertThat(store.card(child).status()).isEqualTo(status);
    }

    @Test
    void aCardThatAPersonTookBackStaysInTodo() {
        CardId child = givenCard("Child", Status.READY);
        CardId parent = givenCard("Parent", Status.TODO);
        store.run(new LinkDependency(Target.of(parent), Target.of(child)));
        store.run(new UnlinkDependency(Target.of(parent), Target.of(child)));

        when(move(child, Status.TODO)).then(on(child, moved(Status.READY, Status.TODO)));
    }

    @Test
    void aDateTakesEffectAtOnceAndEndsWhenItHasCome() {
        CardId id = givenCard("Later", Status.READY);
        CardId plain = givenCard(
                titled("Plain").with(Field.BOARD_ID, PLAIN).with(Field.SCHEDULED_AT, now() + 1000), Status.SCHEDULED);
        when(edit(id, Fields.NONE.with(Field.SCHEDULED_AT, now() + 1000)))
                .then(on(id, new CardScheduled(now() + 1000)), on(id, moved(Status.READY, Status.SCHEDULED)));

        givenTimePasses(Duration.ofSeconds(1));
        when(new SettleCards(List.of(id, plain))).then(on(id, moved(Status.SCHEDULED, Status.READY)));
    }

    @Test
    void aHoldSaysWhenItsParentIsArchived() {
        CardId parent = givenCard("Parent", Status.TODO);
        CardId child = givenCard("Child", Status.TODO);
        givenDependency(parent, child);
        given(on(parent, new CardArchived(null)));

        assertThat(when(new Explain(child, (card, board, agent) -> List.of())).thenNoEvents())
                .singleElement()
                .satisfies(hold -> {
                    assertThat(hold.cardId()).isEqualTo(parent);
                    assertThat(hold.message()).contains("archived");
                });
    }
}

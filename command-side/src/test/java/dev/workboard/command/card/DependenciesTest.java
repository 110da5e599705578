package dev.workboard.command.card;

import static dev.workboard.domain.Refusal.Reason.CHILD_PAST_WAITING;
import static dev.workboard.domain.Refusal.Reason.CHILD_UNDER_WAY;
import static dev.workboard.domain.Refusal.Reason.CYCLE;
import static dev.workboard.domain.Refusal.Reason.DUPLICATE_CHILD_KEY;
import static dev.workboard.domain.Refusal.Reason.PARENT_NOT_DONE;
import static dev.workboard.domain.Refusal.Reason.SCHEDULED;
import static dev.workboard.domain.Refusal.Reason.SELF_DEPENDENCY;
import static dev.workboard.domain.Refusal.Reason.TOO_MANY_LINKS;
import static dev.workboard.testkit.CardCommands.claim;
import static dev.workboard.testkit.CardCommands.complete;
import static dev.workboard.testkit.CardCommands.edit;
import static dev.workboard.testkit.CardCommands.move;
import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.workboard.command.dispatch.DataPass;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Link;
import dev.workboard.domain.card.PlanEvent.CardDeleted;
import dev.workboard.domain.card.PlanEvent.CardEdited;
import dev.workboard.domain.card.PlanEvent.CardPromoted;
import dev.workboard.domain.card.PlanEvent.CardScheduled;
import dev.workboard.domain.card.RecordEvent.LinksRemoved;
import dev.workboard.domain.card.Records;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.Waiver;
import dev.workboard.domain.card.WorkEvent.CardCompleted;
import dev.workboard.testkit.RuleFixture;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DependenciesTest extends RuleFixture {
    private static final Fields EPIC = titled("Epic").with(Field.IDEMPOTENCY_KEY, "epic");

    @Test
    void aDateReleasesItsCardAtTheNextPass() {
        CardId id = store.create(titled("Later").with(Field.SCHEDULED_AT, now() + 1000), Status.READY);
        when(claim(id, "alpha")).thenRefused(SCHEDULED);
        assertThat(when(new DataPass(null)).thenNoEvents().count()).isZero();

        givenTimePasses(Duration.ofSeconds(1));
        DataPass.Outcome pass = when(new DataPass(null)).then(on(id, moved(Status.SCHEDULED, Status.READY)));
        assertThat(pass.promoted()).extracting(Card::status).containsExactly(Status.READY);
    }

    @Test
    void aLinkIsWrittenOnBothCardsAndSendsTheChildBackToWait() {
        CardId parent = givenCard("Parent", Status.TODO);
        CardId child = givenCard("Child", Status.READY);
        when(link(parent, child))
                .then(
                        on(parent, linkTo(child, Link.Type.CHILD, newId(0))),
                        on(child, linkTo(parent, Link.Type.PARENT, newId(1))),
                        on(child, moved(Status.READY, Status.TODO)));
    }

    @Test
    void aCardThatHasBegunOrEndedGainsNoOpenParent() {
        CardId parent = givenCard("Parent", Status.TODO);
        when(link(parent, givenCard("Begun", Status.RUNNING))).thenRefused(CHILD_UNDER_WAY);
        when(link(parent, givenCard("Ended", Status.DONE))).thenRefused(CHILD_PAST_WAITING);
    }

    @Test
    void reopeningAParentSendsItsChildBackAtTheNextPass() {
        CardId parent = givenCard("Parent", Status.DONE);
        CardId child = store.create("Child", parent);
        when(move(parent, Status.TODO)).then(on(parent, moved(Status.DONE, Status.TODO)));
        assertThat(store.card(child).status()).isEqualTo(Status.READY);

        DataPass.Outcome pass = when(new DataPass(null)).then(on(child, moved(Status.READY, Status.TODO)));
        assertThat(pass.promoted()).extracting(Card::status).containsExactly(Status.TODO);
    }

    @Test
    void aForcedCardCanBeWorkedToTheEnd() {
        CardId parent = givenCard("Parent", Status.TODO);
        CardId child = givenCard("Child", Status.TODO);
        givenDependency(parent, child);
        when(new PromoteCard(Target.of(child), false, null)).thenRefused(PARENT_NOT_DONE);
        when(new PromoteCard(Target.of(child), true, null))
                .then(on(child, waiving(parent), moved(Status.TODO, Status.READY)));
        when(new DataPass(null)).thenNoEvents();
        when(claim(child, "alpha")).then(on(child, newClaim("alpha"), moved(Status.READY, Status.RUNNING)));
        when(complete(child))
                .then(on(child, moved(Status.RUNNING, Status.DONE), new CardCompleted(null, newNotification(0))));
    }

    @Test
    void aNewParentEndsAForcedPromotion() {
        CardId child = givenForcedChild();
        store.run(link(givenCard("Done", Status.DONE), child));
        when(claim(child, "alpha")).thenRefused(PARENT_NOT_DONE);
    }

    @Test
    void aNewDateEndsAForcedPromotion() {
        CardId child = givenForcedChild();
        when(edit(child, Fields.NONE.with(Field.SCHEDULED_AT, now() + 1000)))
                .then(on(child, new CardScheduled(now() + 1000)));
        DataPass.Outcome pass = when(new DataPass(null)).then(on(child, moved(Status.READY, Status.SCHEDULED)));
        assertThat(pass.promoted()).extracting(Card::status).containsExactly(Status.SCHEDULED);
        assertThat(pass.promoted().get(0).waiver()).isNull();
    }

    @Test
    void aCardCannotDependOnItself() {
        CardId id = givenCard("Alone", Status.TODO);
        when(link(id, id)).thenRefused(SELF_DEPENDENCY);
    }

    @Test
    void aLongChainCannotBeClosedIntoACycle() {
        CardId first = givenCard("0", Status.TODO);
        CardId last = first;
        for (int i = 1; i < 200; i++) {
            last = store.create("" + i, last);
        }
        when(link(last, first)).thenRefused(CYCLE);
    }

    @Test
    void deletingAParentTakesItsLinkOffTheChild() {
        CardId parent = givenCard("Parent", Status.TODO);
        CardId child = givenCard("Child", Status.TODO);
        givenDependency(parent, child);
        String link = store.card(child).records().links().get(0).id();
        when(new DeleteCard(Target.of(parent)))
                .then(on(child, new LinksRemoved(List.of(link))), on(parent, new CardDeleted()));
    }

    @Test
    void dependenciesFillTheWindowOfLinksButNeverLeaveIt() {
        CardId parent = givenCard("Parent", Status.TODO);
        store.run(new AddLink(Target.of(parent), Link.Type.RELATES_TO, null, "https://example.com", null));
        for (int i = 0; i < Records.LINKS; i++) {
            store.create("Child", parent);
        }
        assertThat(store.card(parent).records().shown().links()).hasSize(50).allMatch(Link::dependency);
        assertThat(store.card(parent).records().links()).hasSize(51);
        when(new CreateCard(CardPatch.of(titled("One more")), List.of(Target.of(parent))))
                .thenRefused(TOO_MANY_LINKS);
    }

    @Test
    void aRepeatedDecomposeFindsItsChildrenAndADifferentOneKeepsItsOwn() {
        CardId epic = givenCard(EPIC, Status.TODO);
        List<CardId> first = decompose(epic, "A", "B").stream().map(Card::id).toList();
        assertThat(decompose(epic, "A", "B")).extracting(Card::id).isEqualTo(first);

        assertThat(decompose(epic, "C", "B"))
                .extracting(Card::title, card -> card.get(Field.IDEMPOTENCY_KEY))
                .containsExactly(tuple("C", "epic:child:3"), tuple("B", "epic:child:2"));
    }

    @Test
    void aRetryFindsARenamedChildButNotOneThatWasAskedForDifferently() {
        CardId epic = givenCard(EPIC, Status.TODO);
        CardId child = decompose(epic, "A").get(0).id();
        given(on(child, new CardEdited(titled("Renamed"))));
        assertThat(decompose(epic, "A")).extracting(Card::id).containsExactly(child);

        List<CardPatch> inBacklog = List.of(CardPatch.of(titled("A")).with(Status.BACKLOG));
        assertThat(when(new DecomposeCard(Target.of(epic), inBacklog, null, false))
                        .thenAnswer()
                        .children())
                .extracting(Card::id)
                .doesNotContain(child);
    }

    @Test
    void twoChildrenCannotShareAKey() {
        List<CardPatch> sameKey = Stream.of("X", "Y")
                .map(title -> CardPatch.of(titled(title).with(Field.IDEMPOTENCY_KEY, "k")))
                .toList();
        when(new DecomposeCard(Target.of(givenCard(EPIC, Status.TODO)), sameKey, null, false))
                .thenRefused(DUPLICATE_CHILD_KEY);
    }

    private CardId givenForcedChild() {
        CardId parent = givenCard("Parent", Status.TODO);
        CardId child = givenCard("Child", Status.TODO);
        givenDependency(parent, child);
        given(on(child, waiving(parent), moved(Status.TODO, Status.READY)));
        return child;
    }

    private static CardPromoted waiving(CardId parent) {
        return new CardPromoted(new Waiver(List.of(parent), false));
    }

    private static LinkDependency link(CardId parent, CardId child) {
        return new LinkDependency(Target.of(parent), Target.of(child));
    }

    private List<Card> decompose(CardId parent, String... titles) {
        List<CardPatch> children =
                Arrays.stream(titles).map(title -> CardPatch.of(titled(title))).toList();
        return when(new DecomposeCard(Target.of(parent), children, null, false))
                .thenAnswer()
                .children();
    }
}

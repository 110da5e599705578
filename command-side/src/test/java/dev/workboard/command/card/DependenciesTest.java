package dev.workboard.command.card;

import static dev.workboard.command.Desk.*;
import static dev.workboard.domain.Refusal.Reason.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.DeskTest;
import dev.workboard.command.dispatch.DataPass;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Link;
import dev.workboard.domain.card.Records;
import dev.workboard.domain.card.Status;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DependenciesTest extends DeskTest {
    @Test
    void aDateReleasesItsCardAtTheNextPass() {
        CardId id = desk.create(titled("Later").with(Field.SCHEDULED_AT, desk.now() + 1000), Status.READY);
        assertThat(desk.refusal(claim(id, "alpha"))).isEqualTo(SCHEDULED);
        assertThat(desk.run(new DataPass(null)).count()).isZero();
        desk.pass(Duration.ofSeconds(1));
        assertThat(desk.run(new DataPass(null)).promoted())
                .extracting(Card::status)
                .containsExactly(Status.READY);
    }

    @Test
    void reopeningAParentSendsItsChildBackAtTheNextPass() {
        CardId parent = desk.create(titled("Parent"), Status.DONE);
        CardId child = desk.create("Child", parent);
        desk.run(move(parent, Status.TODO));
        assertThat(desk.card(child).status()).isEqualTo(Status.READY);
        assertThat(desk.run(new DataPass(null)).promoted())
                .extracting(Card::status)
                .containsExactly(Status.TODO);
    }

    @Test
    void aForcedCardCanBeWorkedToTheEnd() {
        CardId child = desk.create("Child", desk.create("Parent"));
        desk.run(new PromoteCard(Target.of(child), true, null));
        assertThat(desk.eventsOf(new DataPass(null))).isEmpty();
        desk.run(claim(child, "alpha"));
        assertThat(desk.run(complete(child)).status()).isEqualTo(Status.DONE);
    }

    @Test
    void aNewParentOrDateEndsAForcedPromotion() {
        CardId child = desk.create("Child", desk.create("Parent"));
        desk.run(new PromoteCard(Target.of(child), true, null));
        desk.run(new LinkDependency(Target.of(desk.create(titled("Done"), Status.DONE)), Target.of(child)));
        assertThat(desk.refusal(claim(child, "alpha"))).isEqualTo(PARENT_NOT_DONE);

        desk.run(new PromoteCard(Target.of(child), true, null));
        desk.run(edit(child, Fields.NONE.with(Field.SCHEDULED_AT, desk.now() + 1000)));
        assertThat(desk.run(new DataPass(null)).promoted())
                .extracting(Card::status)
                .containsExactly(Status.SCHEDULED);
    }

    @Test
    void aLongChainCannotBeClosedIntoACycle() {
        CardId first = desk.create("0");
        CardId last = first;
        for (int i = 1; i < 200; i++) {
            last = desk.create("" + i, last);
        }
        assertThat(desk.refusal(new LinkDependency(Target.of(last), Target.of(first))))
                .isEqualTo(CYCLE);
    }

    @Test
    void dependenciesFillTheWindowOfLinksButNeverLeaveIt() {
        CardId parent = desk.create("Parent");
        desk.run(new AddLink(Target.of(parent), Link.Type.RELATES_TO, null, "https://example.com", null));
        for (int i = 0; i < Records.LINKS; i++) {
            desk.create("Child", parent);
        }
        assertThat(desk.card(parent).records().shown().links()).hasSize(50).allMatch(Link::dependency);
        assertThat(desk.card(parent).records().links()).hasSize(51);
        assertThat(desk.refusal(new CreateCard(CardPatch.of(titled("One more")), List.of(Target.of(parent)))))
                .isEqualTo(TOO_MANY_LINKS);
    }

    @Test
    void aRepeatedDecomposeFindsItsChildrenAndADifferentOneKeepsItsOwn() {
        CardId epic = desk.create(titled("Epic").with(Field.IDEMPOTENCY_KEY, "epic"), Status.TODO);
        List<Card> first = decompose(epic, "A", "B");
        assertThat(decompose(epic, "A", "B"))
                .extracting(Card::id)
                .isEqualTo(first.stream().map(Card::id).toList());

        List<Card> different = decompose(epic, "C", "B");
        assertThat(different).extracting(Card::title).containsExactly("C", "B");
        assertThat(different)
                .extracting(card -> card.get(Field.IDEMPOTENCY_KEY))
                .containsExactly("epic:child:3", "epic:child:2");
    }

    @Test
    void aRetryFindsARenamedChildButNotOneThatWasAskedForDifferently() {
        CardId epic = desk.create(titled("Epic").with(Field.IDEMPOTENCY_KEY, "epic"), Status.TODO);
        CardId child = decompose(epic, "A").get(0).id();
        desk.run(edit(child, titled("Renamed")));
        assertThat(decompose(epic, "A")).extracting(Card::id).containsExactly(child);
        assertThat(desk.run(new DecomposeCard(
                                Target.of(epic),
                                List.of(CardPatch.of(titled("A")).with(Status.BACKLOG)),
                                null,
                                false))
                        .children())
                .extracting(Card::id)
                .doesNotContain(child);

        List<CardPatch> sameKey = Stream.of("X", "Y")
                .map(title -> CardPatch.of(titled(title).with(Field.IDEMPOTENCY_KEY, "k")))
                .toList();
        assertThat(desk.refusal(new DecomposeCard(Target.of(epic), sameKey, null, false)))
                .isEqualTo(DUPLICATE_CHILD_KEY);
    }

    private List<Card> decompose(CardId parent, String... titles) {
        return desk.run(new DecomposeCard(
                        Target.of(parent),
                        Arrays.stream(titles)
                                .map(title -> CardPatch.of(titled(title)))
                                .toList(),
                        null,
                        false))
                .children();
    }
}

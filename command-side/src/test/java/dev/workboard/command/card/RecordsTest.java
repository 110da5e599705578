package dev.workboard.command.card;

import static dev.workboard.command.Desk.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.DeskTest;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Comment;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Finding;
import dev.workboard.domain.card.Proof;
import dev.workboard.domain.card.RecordEvent.RecordsReplaced;
import dev.workboard.domain.card.Records;
import dev.workboard.domain.card.Status;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecordsTest extends DeskTest {
    @Test
    void aPatchReplacesOnlyWhatTheCardShows() {
        CardId id = desk.create("Chatty");
        for (int i = 1; i <= 52; i++) {
            desk.run(new AddComment(Target.of(id), "c" + i));
        }
        assertThat(desk.eventsOf(
                        replaceComments(id, desk.card(id).records().shown().comments())))
                .containsExactly("CardTouched");
        assertThat(desk.run(replaceComments(id, List.of(new Comment("new", "only this", 1))))
                        .records()
                        .shown()
                        .comments())
                .extracting(Comment::body)
                .containsExactly("c1", "c2", "only this");
    }

    private static UpdateCard replaceComments(CardId id, List<Comment> comments) {
        RecordsReplaced lists = new RecordsReplaced(null, comments, null, null, null, null, null, null);
        return new UpdateCard(
                Target.of(id),
                new CardPatch(Fields.NONE, null, null, null, null, new MetadataPatch(null, null, null, lists, null)));
    }

    @Test
    void aProofThatLeftTheWindowCanStillBeSettled() {
        CardId id = desk.create("Proven");
        for (int i = 0; i <= Records.PROOF; i++) {
            desk.run(new AddEvidence(
                    Target.of(id), new ProofReport(Proof.Outcome.UNKNOWN, "p" + i, null, null, null), null));
        }
        String oldest = desk.card(id).records().proof().get(0).id();
        Card done = desk.run(new CompleteCard(
                Target.of(id),
                null,
                new ProofReport(Proof.Outcome.PASSED, null, null, null, null),
                oldest,
                List.of(),
                null));
        assertThat(done.records().proof().get(0).status()).isEqualTo(Proof.Outcome.PASSED);
    }

    @Test
    void findingsAppearWithAgeAndARefreshIsNoActivity() {
        CardId stranded = desk.create(titled("Stranded").with(Field.AGENT_ID, "alpha"), Status.READY);
        CardId blocked = desk.create(titled("Blocked"), Status.BLOCKED);
        RefreshDiagnostics refresh = new RefreshDiagnostics(List.of(stranded, blocked));
        desk.pass(Duration.ofHours(1));
        assertThat(desk.eventsOf(refresh)).isEmpty();

        desk.pass(Duration.ofHours(24));
        desk.run(refresh);
        List<Card> again = desk.run(refresh);
        assertThat(again)
                .flatExtracting(card -> card.records().diagnostics())
                .containsExactly(
                        Finding.seen(Finding.Kind.STRANDED_READY, desk.now(), desk.now(), 2),
                        Finding.seen(Finding.Kind.BLOCKED_TOO_LONG, desk.now(), desk.now(), 2));
        assertThat(again).allMatch(card -> card.updatedAt() == card.createdAt());
    }
}

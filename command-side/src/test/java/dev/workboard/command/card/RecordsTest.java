package dev.workboard.command.card;

import static dev.workboard.domain.Refusal.Reason.PROOF_MISMATCH;
import static dev.workboard.domain.Refusal.Reason.PROOF_NOT_FOUND;
import static dev.workboard.domain.Refusal.Reason.PROOF_SETTLED;
import static dev.workboard.domain.Refusal.Reason.PROOF_WITHOUT_OUTCOME;
import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardEvent;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Comment;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Finding;
import dev.workboard.domain.card.PlanEvent.CardTouched;
import dev.workboard.domain.card.Proof;
import dev.workboard.domain.card.RecordEvent.CommentAdded;
import dev.workboard.domain.card.RecordEvent.DiagnosticsRefreshed;
import dev.workboard.domain.card.RecordEvent.ProofAdded;
import dev.workboard.domain.card.RecordEvent.ProofSettled;
import dev.workboard.domain.card.RecordEvent.RecordsReplaced;
import dev.workboard.domain.card.Records;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.CardCompleted;
import dev.workboard.testkit.RuleFixture;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RecordsTest extends RuleFixture {
    @Test
    void aPatchReplacesOnlyWhatTheCardShows() {
        CardId id = givenCard("Chatty", Status.TODO);
        given(on(
                id,
                IntStream.rangeClosed(1, 52)
                        .mapToObj(i -> new CommentAdded("id" + i, "c" + i))
                        .toArray(CardEvent[]::new)));
        when(patch(id, comments(store.card(id).records().shown().comments()))).then(on(id, new CardTouched()));

        RecordsReplaced replacement = comments(List.of(new Comment("new", "only this", 1)));
        Card patched = when(patch(id, replacement)).then(on(id, replacement));
        assertThat(patched.records().shown().comments())
                .extracting(Comment::body)
                .containsExactly("c1", "c2", "only this");
    }

    @Test
    void aProofThatLeftTheWindowCanStillBeSettled() {
        CardId id = givenCard("Proven", Status.TODO);
        given(on(
                id,
                IntStream.rangeClosed(0, Records.PROOF)
                        .mapToObj(i -> proof("p" + i, Proof.Outcome.UNKNOWN))
                        .toArray(CardEvent[]::new)));
        Card done = when(completeWith(id, "p0", Proof.Outcome.PASSED, null))
                .then(on(
                        id,
                        new ProofSettled("p0", Proof.Outcome.PASSED),
                        moved(Status.TODO, Status.DONE),
                        new CardCompleted(null, newNotification(0))));
        assertThat(done.records().proof().get(0).status()).isEqualTo(Proof.Outcome.PASSED);
    }

    @Test
    void settlingAProofGivesItAnOutcomeAndChangesNothingElse() {
        CardId id = givenCard("Proven", Status.TODO);
        given(on(id, proof("open", Proof.Outcome.UNKNOWN), proof("failed", Proof.Outcome.FAILED)));
        when(completeWith(id, "absent", Proof.Outcome.PASSED, null)).thenRefused(PROOF_NOT_FOUND);
        when(completeWith(id, "open", Proof.Outcome.UNKNOWN, null)).thenRefused(PROOF_WITHOUT_OUTCOME);
        when(completeWith(id, "open", Proof.Outcome.PASSED, "another label")).thenRefused(PROOF_MISMATCH);
        when(completeWith(id, "failed", Proof.Outcome.PASSED, null)).thenRefused(PROOF_SETTLED);
    }

    @Test
    void findingsAppearWithAgeAndARefreshIsNoActivity() {
        CardId stranded = givenCard(titled("Stranded").with(Field.AGENT_ID, "alpha"), Status.READY);
        CardId blocked = givenCard("Blocked", Status.BLOCKED);
        RefreshDiagnostics refresh = new RefreshDiagnostics(List.of(stranded, blocked), false);
        givenTimePasses(Duration.ofHours(1));
        when(refresh).thenNoEvents();

        givenTimePasses(Duration.ofHours(24));
        store.run(refresh);
        List<Card> again = when(refresh)
                .then(
                        on(stranded, new DiagnosticsRefreshed(List.of(Finding.Kind.STRANDED_READY))),
                        on(blocked, new DiagnosticsRefreshed(List.of(Finding.Kind.BLOCKED_TOO_LONG))));
        assertThat(again)
                .flatExtracting(card -> card.records().diagnostics())
                .containsExactly(
                        Finding.seen(Finding.Kind.STRANDED_READY, now(), now(), 2),
                        Finding.seen(Finding.Kind.BLOCKED_TOO_LONG, now(), now(), 2));
        assertThat(again).allMatch(card -> card.updatedAt() == card.createdAt());
    }

    private static RecordsReplaced comments(List<Comment> comments) {
        return new RecordsReplaced(null, comments, null, null, null, null, null, null);
    }

    private static UpdateCard patch(CardId id, RecordsReplaced lists) {
        return new UpdateCard(
                Target.of(id),
                new CardPatch(Fields.NONE, null, null, null, null, new MetadataPatch(null, null, null, lists, null)));
    }

    private ProofAdded proof(String id, Proof.Outcome outcome) {
        return new ProofAdded(new Proof(id, outcome, now(), "tests", null, null, null));
    }

    private static CompleteCard completeWith(CardId id, String proofId, Proof.Outcome outcome, @Nullable String label) {
        return new CompleteCard(
                Target.of(id), null, new ProofReport(outcome, label, null, null, null), proofId, List.of(), null, null);
    }

    @Test
    void aRefreshOfOnlyTheChangesWritesNothingTheSecondTime() {
        CardId unproven = givenCard("Done", Status.DONE);
        RefreshDiagnostics refresh = new RefreshDiagnostics(List.of(unproven), true);

        when(refresh).then(on(unproven, new DiagnosticsRefreshed(List.of(Finding.Kind.MISSING_PROOF))));
        when(refresh).thenNoEvents();
    }
}

package dev.workboard.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.workboard.command.card.AddEvidence;
import dev.workboard.command.card.CompleteCard;
import dev.workboard.command.card.ProofReport;
import dev.workboard.command.card.Target;
import dev.workboard.domain.Footprint;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Proof;
import dev.workboard.domain.card.RecordEvent.CommentAdded;
import dev.workboard.domain.card.RecordEvent.ProofAdded;
import dev.workboard.domain.card.Status;
import dev.workboard.testkit.RuleFixture;
import dev.workboard.testkit.TestStore;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LargeCallsTest extends RuleFixture {
    private static final String MEGABYTE = "x".repeat(1 << 20);

    private static Card comment(Call call, CardId id, String body) {
        return call.write(Card.STREAM, id.value(), List.of(new CommentAdded(call.newId(), body)));
    }

    @Test
    void aFootprintCountsTheTextInFieldsAndLists() {
        CardId id = givenCard(Fields.NONE.with(Field.TITLE, "A").with(Field.NOTES, MEGABYTE), Status.TODO);
        given(on(id, new CommentAdded("one", MEGABYTE)));
        assertThat(Footprint.of(store.card(id))).isBetween(4L << 20, (4L << 20) + 4096);
    }

    @Test
    @Tag("slow")
    void aCallThatWouldFillTheHeapIsRefusedAndLeavesNoTrace() {
        CardId id = givenCard("A", Status.TODO);
        assertThatThrownBy(() -> store.run(call -> {
                    while (true) {
                        comment(call, id, MEGABYTE);
                    }
                }))
                .isInstanceOfSatisfying(
                        Refusal.class,
                        refusal -> assertThat(refusal.reason()).isEqualTo(Refusal.Reason.CALL_TOO_LARGE));
        assertThat(store.card(id).records().comments()).isEmpty();
    }

    @Test
    void commandsThatDoNotFitInTheirGroupRunInTheNextOnesInOrder() {
        CardId id = givenCard("A", Status.TODO);
        List<CompletableFuture<Integer>> counts = IntStream.range(0, 8)
                .mapToObj(i -> store.writer.send(
                        call -> comment(call, id, MEGABYTE).records().comments().size(), TestStore.OPERATOR))
                .toList();
        assertThat(counts).map(CompletableFuture::join).containsExactly(1, 2, 3, 4, 5, 6, 7, 8);
        assertThat(store.log.<Long>read(
                        log -> log.stream(Card.STREAM.stream(id.value()), 1).count()))
                .isEqualTo(8);
    }

    @Test
    void aCardCarriesTwoWindowsOfProofAndAnOlderOneCanStillBeSettled() {
        CardId id = givenCard("A", Status.TODO);
        ProofReport open = new ProofReport(Proof.Outcome.UNKNOWN, "Tests", null, null, null);
        String first = store.run(new AddEvidence(Target.of(id), open, null))
                .records()
                .proof()
                .get(0)
                .id();
        IntStream.range(0, 90).forEach(i -> given(on(id, new ProofAdded(open.toProof("proof-" + i, now())))));
        assertThat(store.card(id).records().proof()).hasSize(80);

        ProofReport passed = new ProofReport(Proof.Outcome.PASSED, null, null, null, null);
        assertThat(store.run(new CompleteCard(Target.of(id), null, passed, first, List.of(), List.of(), null))
                        .status())
                .isEqualTo(Status.DONE);
    }
}

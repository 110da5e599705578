package dev.workboard.server;

import static dev.workboard.testkit.JsonValues.each;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Diagnosis;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Leases;
import dev.workboard.domain.rule.Readiness;
import dev.workboard.maintenance.DirectStore;
import dev.workboard.maintenance.Verification;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.node.config.DataFolder;
import dev.workboard.projection.Replay;
import dev.workboard.projection.StateTable;
import dev.workboard.projection.ViewsFile;
import dev.workboard.protocol.access.Caller;
import dev.workboard.query.board.CardCounts;
import dev.workboard.server.embedded.EmbeddedNode;
import dev.workboard.server.testing.RandomWork;
import dev.workboard.sql.Fingerprint;
import dev.workboard.testkit.Postgres;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Tag("both-databases")
class RandomHistoryTest {
    private static final int STEPS = 400;

    @TempDir
    Path data;

    @Test
    void invariantsHoldAndRebuiltViewsEqualLiveOnes() {
        play(1);
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {2, 3, 4})
    @Tag("sqlite")
    @Tag("slow")
    void theyDoSoForOtherSeeds(long seed) {
        play(seed);
    }

    private void play(long seed) {
        Map<String, String> live;
        try (RandomWork work = new RandomWork(data, seed)) {
            Map<CardId, Card> before = Map.of();
            for (int step = 1; step <= STEPS; step++) {
                long position = work.node.log().committed();
                JsonNode answer = work.step();
                Map<CardId, Card> cards = cards(work);
                if (answer == null) {
                    assertThat(work.node.log().committed())
                            .as("a refusal writes nothing")
                            .isEqualTo(position);
                }
                for (Card card : cards.values()) {
                    checkCard(card, before.get(card.id()), cards);
                }
                checkCounts(work, cards.values());
                before = cards;
                if (step % 25 == 0) {
                    checkDataPassMissesNothing(work);
                }
            }
            assertThat(before).hasSizeGreaterThan(20);
            cards(work)
                    .forEach((id, projected) -> assertThat(work.node
                                    .writer()
                                    .send(call -> call.card(id), Caller.local().actor())
                                    .join())
                            .isEqualTo(projected));
            live = dump(work.node);
        }
        try (DirectStore store = new DirectStore(new DataFolder(data, Postgres.ifChosenFor(data)))) {
            assertThat(Verification.of(store, null, ProgressMeter.NONE).head().position())
                    .as("the guard tables equal a replay too")
                    .isGreaterThan(STEPS / 2);
        }
        ViewsFile.delete(data.resolve("views.sqlite"));
        try (RandomWork reopened = new RandomWork(data, seed)) {
            assertThat(dump(reopened.node)).isEqualTo(live);
        }
    }

    private static Map<CardId, Card> cards(RandomWork work) {
        return work.node.queries().ask(views -> StateTable.CARDS.all(views.sql())).join().stream()
                .collect(Collectors.toMap(Card::id, card -> card));
    }

    private static void checkCard(Card card, Card before, Map<CardId, Card> all) {
        assertThat(card.parents()).allMatch(parent -> all.get(parent).children().contains(card.id()));
        assertThat(card.children()).allMatch(child -> all.get(child).parents().contains(card.id()));
        assertThat(ancestors(card, all, 0)).as("no cycle").doesNotContain(card.id());
        assertThat(card.get(Field.COMPLETED_AT) != null).isEqualTo(card.status() == Status.DONE);
        if (before != null) {
            assertThat(card.updatedAt()).isGreaterThanOrEqualTo(before.updatedAt());
            if (card.status() == Status.DONE && before.status() != Status.DONE) {
                assertThat(card.hasOpenWork()).as("done ends the work").isFalse();
            }
            if (card.claim() != null
                    && (before.claim() == null
                            || !before.claim().token().equals(card.claim().token()))) {
                assertThat(all.values())
                        .as("a busy owner gets no claim")
                        .noneMatch(other -> !other.id().equals(card.id())
                                && other.owner().equals(card.owner())
                                && Leases.occupies(other, card.claim().claimedAt()));
            }
        }
    }

    private static Set<CardId> ancestors(Card card, Map<CardId, Card> all, int depth) {
        assertThat(depth).isLessThanOrEqualTo(all.size());
        Set<CardId> found = new HashSet<>(card.parents());
        card.parents().forEach(parent -> found.addAll(ancestors(all.get(parent), all, depth + 1)));
        return found;
    }

    private static void checkCounts(RandomWork work, Collection<Card> cards) {
        assertThat(work.node
                        .queries()
                        .ask(views -> CardCounts.of(views, null))
                        .join()
                        .byStatus())
                .isEqualTo(cards.stream().collect(Collectors.groupingBy(Card::status, Collectors.counting())));
        assertThat(work.call("cards.diagnostics").get("count").asInt())
                .isEqualTo(cards.stream()
                        .mapToInt(card -> Diagnosis.of(card, work.now.get()).size())
                        .sum());
    }

    /** The pass visits only the cards that the guard tables name; this looks at all of them. */
    private static void checkDataPassMissesNothing(RandomWork work) {
        work.call("cards.dispatch");
        Map<CardId, Card> cards = cards(work);
        long now = work.now.get();
        assertThat(cards.values()).filteredOn(card -> !card.archived()).allSatisfy(card -> {
            Readiness readiness = new Readiness(
                    card,
                    card.parents().stream()
                            .filter(parent -> cards.get(parent).status() != Status.DONE)
                            .toList(),
                    List.of());
            assertThat(readiness.settled(now)).isEqualTo(card.status());
            assertThat(Leases.claimLapsed(card, now)
                            || Leases.outOfRetriesWhileWaiting(card)
                            || now > Leases.runtimeEndsAt(card))
                    .isFalse();
        });
        assertThat(each(work.call("cards.list").get("cards"), "/id"))
                .isEqualTo(cards.values().stream()
                        .sorted(Card.ORDER)
                        .map(card -> card.id().value())
                        .toList());
    }

    private static Map<String, String> dump(EmbeddedNode node) {
        return node.queries()
                .ask(views -> Replay.CONTENTS.entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, table -> Fingerprint.of(views.sql(), table.getValue()))))
                .join();
    }
}

package dev.workboard.command.guard;

import static dev.workboard.testkit.CardCommands.claim;
import static dev.workboard.testkit.CardCommands.complete;
import static dev.workboard.testkit.CardCommands.edit;
import static dev.workboard.testkit.CardCommands.move;
import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.WriterMonitor;
import dev.workboard.command.card.ArchiveCard;
import dev.workboard.command.card.BlockCard;
import dev.workboard.command.card.CardPatch;
import dev.workboard.command.card.ClaimCard;
import dev.workboard.command.card.CompleteCard;
import dev.workboard.command.card.CreateCard;
import dev.workboard.command.card.DeleteCard;
import dev.workboard.command.card.LinkDependency;
import dev.workboard.command.card.ReleaseClaim;
import dev.workboard.command.card.RenewClaim;
import dev.workboard.command.card.SendHeartbeat;
import dev.workboard.command.card.Target;
import dev.workboard.command.card.UpdateCard;
import dev.workboard.command.dispatch.ClaimNext;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Refusal.Reason;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Priority;
import dev.workboard.domain.card.Status;
import dev.workboard.log.EventLog;
import dev.workboard.log.Write;
import dev.workboard.sql.PostgresDatabase;
import dev.workboard.testkit.Postgres;
import dev.workboard.testkit.TestStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Plays the same random commands on two logs. One keeps its writer and gets them in bursts, so its cache is warm. The
 * other gets a new writer for each command, so the tables answer every question.
 * With two warm writers, as of two nodes, each must also follow what the other has written.
 */
class GuardCacheTest {
    private static final int BURSTS = 150;
    private static final List<String> AGENTS = List.of("alpha", "beta", "gamma", "delta", "epsilon");
    private static final List<BoardId> BOARDS =
            List.of(new BoardId("default"), new BoardId("default"), new BoardId("ops"));
    private static final List<List<String>> LABELS = List.of(List.of(), List.of(), List.of("a"), List.of("a", "b"));

    /** The steps of the clock fall on both sides of the cache's minute of look-ahead, and of a claim's life. */
    private static final List<Long> STEPS_MS = List.of(0L, 0L, 1L, 900L, 20_000L, 61_000L, 400_000L);

    private record Refused(Reason reason, @Nullable String parameter, String message) {}

    /** Runs a command and is then refused, so that its changes to the guards must be undone. */
    private record Regretted(Command<?> command) implements Command<Card> {
        @Override
        public Card run(Call call) {
            command.run(call);
            throw new Refusal(Reason.DRY_RUN, "This is undone.");
        }
    }

    @TempDir
    Path folder;

    private final AtomicLong now = new AtomicLong(TestStore.START);
    private final List<CardId> cards = new ArrayList<>();
    private final Set<Class<?>> accepted = new HashSet<>();
    private final Set<Reason> reasons = EnumSet.noneOf(Reason.class);
    private Random random;

    @ParameterizedTest(name = "seed {0}, {1} writers")
    @CsvSource({"1, 1", "2, 2"})
    void theWriterDecidesTheSameWithAWarmCacheAsWithAnEmptyOne(long seed, int writers) throws IOException {
        random = new Random(seed);
        Supplier<String> coldIds = ids(seed);
        Supplier<String> warmIds = ids(seed);
        try (EventLog warmLog = open("warm");
                EventLog coldLog = open("cold");
                Writer first = writer(warmLog, warmIds);
                Writer second = writer(warmLog, warmIds)) {
            for (int number = 0; number < BURSTS; number++) {
                Writer warm = random.nextInt(writers) == 0 ? first : second;
                List<Command<?>> burst = number == 0 ? moreThanAPageOfReadyCards() : anyBurst();
                List<CompletableFuture<Object>> sent =
                        burst.stream().map(command -> outcome(warm, command)).toList();
                for (int i = 0; i < burst.size(); i++) {
                    Command<?> command = burst.get(i);
                    try (Writer cold = writer(coldLog, coldIds)) {
                        Object expected = outcome(cold, command).join();
                        assertThat(sent.get(i).join())
                                .as("burst %d: %s", number, command)
                                .isEqualTo(expected);
                        note(command, expected);
                    }
                }
                now.addAndGet(any(STEPS_MS));
            }
            assertThat(writes(warmLog)).containsExactlyElementsOf(writes(coldLog));
        }
        assertThat(accepted)
                .contains(
                        CreateCard.class,
                        UpdateCard.class,
                        ClaimCard.class,
                        ClaimNext.class,
                        SendHeartbeat.class,
                        CompleteCard.class,
                        BlockCard.class,
                        ReleaseClaim.class,
                        ArchiveCard.class,
                        DeleteCard.class,
                        LinkDependency.class);
        assertThat(reasons).contains(Reason.OWNER_BUSY, Reason.CARD_NOT_FOUND, Reason.NOT_CLAIMED, Reason.DRY_RUN);
    }

    private List<Command<?>> moreThanAPageOfReadyCards() {
        return Stream.<Command<?>>generate(
                        () -> new CreateCard(CardPatch.of(titled("Card")).with(Status.READY), List.of()))
                .limit(IndexCache.PAGE + 8)
                .toList();
    }

    private List<Command<?>> anyBurst() {
        return Stream.<Command<?>>generate(() -> random.nextInt(10) == 0 ? new Regretted(anyCommand()) : anyCommand())
                .limit(1 + random.nextInt(4))
                .toList();
    }

    private Command<?> anyCommand() {
        CardId card = anyCard();
        Target target = Target.of(card);
        return switch (random.nextInt(18)) {
            case 0, 1, 2 -> anyCreate();
            case 3 -> move(card, any(List.of(Status.values())));
            case 4 -> move(card, Status.READY);
            case 5 -> edit(card, anyFields());
            case 6 -> claim(card, any(AGENTS));
            case 7, 8, 9 ->
                new ClaimNext(
                        any(AGENTS),
                        random.nextBoolean() ? null : any(BOARDS),
                        any(LABELS),
                        null,
                        any(List.of(30L, 600L)));
            case 10 -> new SendHeartbeat(new RenewClaim(card, null, null, null));
            case 11 -> complete(card);
            case 12 -> new BlockCard(target, "Stuck.");
            case 13 -> new ReleaseClaim(target, Status.READY);
            case 14 -> new ArchiveCard(target, random.nextBoolean());
            case 15 -> new DeleteCard(target);
            default -> new LinkDependency(Target.of(any(cards)), target);
        };
    }

    private CreateCard anyCreate() {
        Fields fields = random.nextInt(3) == 0
                ? anyFields().with(Field.IDEMPOTENCY_KEY, "key" + random.nextInt(4))
                : anyFields();
        return new CreateCard(
                CardPatch.of(fields).with(any(List.of(Status.READY, Status.READY, Status.TODO))),
                random.nextInt(4) == 0 ? List.of(Target.of(anyCard())) : List.of());
    }

    private Fields anyFields() {
        Fields fields = titled("Card")
                .with(Field.BOARD_ID, any(BOARDS))
                .with(Field.LABELS, any(LABELS))
                .with(Field.PRIORITY, any(List.of(Priority.values())));
        return switch (random.nextInt(4)) {
            case 0 -> fields.with(Field.AGENT_ID, any(AGENTS));
            case 1 -> fields.with(Field.SCHEDULED_AT, now.get() + any(STEPS_MS));
            default -> fields;
        };
    }

    /** Favours the cards that were created or claimed last, so that one card meets several commands. */
    private CardId anyCard() {
        return any(random.nextInt(3) == 0 ? cards : cards.subList(cards.size() - 4, cards.size()));
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private void note(Command<?> command, Object outcome) {
        if (outcome instanceof Refused refused) {
            reasons.add(refused.reason());
            return;
        }
        accepted.add(command.getClass());
        if (command instanceof CreateCard) {
            cards.add(((Card) outcome).id());
        } else if (outcome instanceof ClaimNext.Outcome next && next.claimed() != null) {
            cards.add(next.claimed().card().id());
        }
    }

    /** Completes with the answer or the refusal. Any other failure fails the test. */
    private static CompletableFuture<Object> outcome(Writer writer, Command<?> command) {
        return writer.send(command, TestStore.OPERATOR).handle((answer, thrown) -> {
            if (thrown instanceof Refusal refusal) {
                return new Refused(refusal.reason(), refusal.parameter(), refusal.getMessage());
            }
            if (thrown != null) {
                throw new CompletionException(thrown);
            }
            return answer;
        });
    }

    private EventLog open(String name) throws IOException {
        Path own = Files.createDirectory(folder.resolve(name));
        String url = Postgres.ifChosenFor(own);
        return EventLog.open(
                url == null ? TestStore.sqliteAt(own.resolve("events.sqlite")) : new PostgresDatabase(url));
    }

    private Writer writer(EventLog log, Supplier<String> ids) {
        return Writer.start(log, () -> Instant.ofEpochMilli(now.get()), ids, WriterMonitor.NONE);
    }

    private static Supplier<String> ids(long seed) {
        Random bits = new Random(seed);
        return () -> new UUID(bits.nextLong(), bits.nextLong()).toString();
    }

    private static List<Write> writes(EventLog log) {
        List<Write> all = new ArrayList<>();
        for (long read = 0;
                read < log.committed();
                read = all.get(all.size() - 1).callEnd()) {
            long after = read;
            all.addAll(log.read(tables -> tables.writesAfter(after, 10_000)));
        }
        return all;
    }
}

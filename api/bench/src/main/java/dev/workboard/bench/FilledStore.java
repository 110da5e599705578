package dev.workboard.bench;

import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.card.AddComment;
import dev.workboard.command.card.CardPatch;
import dev.workboard.command.card.ClaimCard;
import dev.workboard.command.card.CompleteCard;
import dev.workboard.command.card.CreateCard;
import dev.workboard.command.card.RenewClaim;
import dev.workboard.command.card.Target;
import dev.workboard.domain.Actor;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Status;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Settings;
import dev.workboard.server.embedded.EmbeddedNode;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A store filled with work: about 20 events for each card. A tenth of the cards are ready. The others were claimed, renewed,
 * commented on and completed, fifty side by side. One more card has had a heartbeat for each of them, and is still claimed.
 */
public record FilledStore(List<CardId> cards, ClaimCard.Claimed oldestClaim, long events) {
    static final String NOTES = "Steps to reproduce. ".repeat(15);
    /** The board that holds the first 250 cards, which the benchmark's viewers list. */
    static final String WATCHED_BOARD = "watched";

    private static final int SIDE_BY_SIDE = 50;
    private static final int HEARTBEATS = 17;
    private static final Actor ACTOR = new Actor(Actor.Type.OPERATOR, "bench", "bench");

    public static FilledStore fill(DataFolder folder, int count, ProgressMeter meter) {
        try (EmbeddedNode node = new EmbeddedNode(folder, Settings.DEFAULTS, InstantSource.system())) {
            Writer writer = node.writer();
            CardId first = writer.send(card(0, Status.TODO), ACTOR).join().id();
            ClaimCard.Claimed oldestClaim = writer.send(
                            new ClaimCard(first, "veteran", Duration.ofDays(1).toSeconds(), null), ACTOR)
                    .join();
            List<CardId> all = new ArrayList<>();
            while (all.size() < count) {
                List<Card> cards = sendAll(
                        writer,
                        IntStream.range(all.size(), Math.min(count, all.size() + SIDE_BY_SIDE))
                                .mapToObj(n -> card(n, n % 10 == 9 ? Status.READY : Status.TODO)));
                List<CardId> worked = cards.stream()
                        .filter(card -> card.status() == Status.TODO)
                        .map(Card::id)
                        .toList();
                sendAll(
                        writer,
                        worked.stream().map(id -> new ClaimCard(id, "agent-" + worked.indexOf(id), null, null)));
                sendAll(
                        writer,
                        Stream.concat(
                                        Collections.nCopies(HEARTBEATS, worked).stream()
                                                .flatMap(List::stream),
                                        Collections.nCopies(cards.size(), first).stream())
                                .map(id -> new RenewClaim(id, null, null, null)));
                sendAll(writer, worked.stream().map(id -> new AddComment(Target.of(id), "Found the cause in " + id)));
                sendAll(
                        writer,
                        worked.stream()
                                .map(id ->
                                        new CompleteCard(Target.of(id), "Done.", null, null, List.of(), null, null)));
                cards.forEach(card -> all.add(card.id()));
                meter.at("Filling", all.size(), count);
            }
            node.catchUp(line -> {});
            return new FilledStore(all, oldestClaim, node.log().committed());
        }
    }

    private static <R> List<R> sendAll(Writer writer, Stream<? extends Command<R>> commands) {
        return commands.map(command -> writer.send(command, ACTOR)).toList().stream()
                .map(CompletableFuture::join)
                .toList();
    }

    private static CreateCard card(int number, Status status) {
        return new CreateCard(
                CardPatch.of(Fields.NONE
                                .with(Field.TITLE, "Card " + number)
                                .with(Field.NOTES, NOTES)
                                .with(Field.BOARD_ID, new BoardId(number < 250 ? WATCHED_BOARD : "b" + number % 4)))
                        .with(status),
                List.of());
    }
}

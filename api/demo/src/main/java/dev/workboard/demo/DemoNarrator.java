package dev.workboard.demo;

import static dev.workboard.client.Rpc.params;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.client.Backend;
import dev.workboard.client.CardSummary;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.PlainText;
import dev.workboard.client.Rpc;
import dev.workboard.client.Rpcs;
import dev.workboard.delivery.receipt.DsseEnvelope;
import dev.workboard.domain.card.Status;
import dev.workboard.query.card.CardView;
import dev.workboard.query.card.ChangeView;
import java.time.Duration;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;

/** Prints what happens to the demo's cards until nothing more does, and answers the one question if the viewer does not. */
final class DemoNarrator {
    private static final Duration TIME_TO_ANSWER = Duration.ofSeconds(5);

    private final Backend backend;
    private final Consumer<String> say;
    private final Function<CardSummary, String> cardLine;
    private final Map<String, Status> statuses = new HashMap<>();
    private final Set<String> told = new HashSet<>();

    DemoNarrator(Backend backend, Consumer<String> say, Function<CardSummary, String> cardLine) {
        this.backend = backend;
        this.say = say;
        this.cardLine = cardLine;
    }

    void narrate() {
        List<CardView> cards = List.of();
        for (int quiet = 0; quiet < 12; quiet++) {
            cards = backend.read(Rpcs.WHOLE_CARDS, params()).stream()
                    .sorted(Comparator.comparingLong(CardView::updatedAt))
                    .toList();
            cards.forEach(this::tell);
            quiet = cards.stream().anyMatch(DemoNarrator::isBusy) ? 0 : quiet;
            LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
        }
        cards.stream()
                .filter(card -> card.change() != null && card.change().landedCommit() != null)
                .findFirst()
                .ifPresent(this::showReceipt);
    }

    private static boolean isBusy(CardView card) {
        ChangeView change = card.change();
        return card.status() == Status.RUNNING
                || card.status() == Status.READY
                || card.question() != null
                || (card.metadata() != null && card.metadata().claim() != null)
                || (change != null
                        && switch (change.state()) {
                            case CHECKING, LANDING -> true;
                            case IN_REVIEW -> change.approvals().isEmpty();
                            default -> false;
                        });
    }

    private void tell(CardView card) {
        String id = card.id().value();
        ChangeView change = card.change();
        if (change != null) {
            change.returns()
                    .forEach(earlier -> once(
                            id + earlier.round(),
                            "          \"" + card.title() + "\" is returned: "
                                    + earlier.reason().lines().findFirst().orElse("")));
        }
        if (card.status() != statuses.put(id, card.status())) {
            say.accept(cardLine.apply(CardSummary.of(card)));
        }
        if (change != null && change.landedCommit() != null) {
            once(id + "landed", "          It has landed as " + PlainText.shortId(change.landedCommit()) + ".");
        }
        if (card.question() != null) {
            once(id + "asks", "          It asks: " + card.question().text());
            if (System.currentTimeMillis() - card.question().askedAt() > TIME_TO_ANSWER.toMillis()) {
                answer(id);
            }
        }
    }

    private void answer(String id) {
        try {
            backend.call(Rpcs.ANSWER, params().put("id", id).put("answer", "EUR"));
            say.accept("          The demo answers for you: EUR");
        } catch (CommandFailure answeredMeanwhile) {
            say.accept("          You have answered.");
        }
    }

    private void showReceipt(CardView card) {
        DsseEnvelope receipt =
                Rpc.read(backend.read(Rpcs.RECEIPT, params().put("id", card.id().value())), DsseEnvelope.class);
        say.accept("\nThe signed receipt of \"" + card.title() + "\" says:\n"
                + new String(Base64.getDecoder().decode(receipt.payload()), UTF_8));
    }

    private void once(String key, String text) {
        if (told.add(key)) {
            say.accept(text);
        }
    }
}

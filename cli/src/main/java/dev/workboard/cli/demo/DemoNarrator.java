package dev.workboard.cli.demo;

import static dev.workboard.cli.backend.Params.params;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.terminal.CardLine;
import dev.workboard.cli.terminal.CommandFailure;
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
import tools.jackson.databind.JsonNode;

/** Prints what happens to the demo's cards until nothing more does, and answers the one question if the viewer does not. */
final class DemoNarrator {
    private static final Duration TIME_TO_ANSWER = Duration.ofSeconds(5);

    private final Backend backend;
    private final Consumer<String> say;
    private final Map<String, String> statuses = new HashMap<>();
    private final Set<String> told = new HashSet<>();

    DemoNarrator(Backend backend, Consumer<String> say) {
        this.backend = backend;
        this.say = say;
    }

    void narrate() {
        List<JsonNode> cards = List.of();
        for (int quiet = 0; quiet < 12; quiet++) {
            cards = backend.call("workboard.cards.list", params())
                    .path("cards")
                    .valueStream()
                    .sorted(Comparator.comparingLong(
                            card -> card.path("updatedAt").asLong()))
                    .toList();
            cards.forEach(this::tell);
            quiet = cards.stream().anyMatch(DemoNarrator::isBusy) ? 0 : quiet;
            LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
        }
        cards.stream()
                .filter(card -> card.path("change").has("landedCommit"))
                .findFirst()
                .ifPresent(this::showReceipt);
    }

    private static boolean isBusy(JsonNode card) {
        return Set.of("running", "ready").contains(card.path("status").asString())
                || card.has("question")
                || card.path("metadata").has("claim")
                || Set.of("checking", "landing")
                        .contains(card.at("/change/state").asString(""))
                || (card.at("/change/state").asString("").equals("in_review")
                        && card.at("/change/approvals").isEmpty());
    }

    private void tell(JsonNode card) {
        String id = card.path("id").asString();
        for (JsonNode earlier : card.at("/change/returns")) {
            once(
                    id + earlier.path("round"),
                    "          \"" + card.path("title").asString() + "\" is returned: "
                            + earlier.path("reason")
                                    .asString()
                                    .lines()
                                    .findFirst()
                                    .orElse(""));
        }
        if (!card.path("status")
                .asString()
                .equals(statuses.put(id, card.path("status").asString()))) {
            say.accept(CardLine.of(card));
        }
        if (card.path("change").has("landedCommit")) {
            once(
                    id + "landed",
                    "          It has landed as "
                            + CardLine.shortId(card.at("/change/landedCommit").asString()) + ".");
        }
        if (card.has("question")) {
            once(id + "asks", "          It asks: " + card.at("/question/text").asString());
            if (System.currentTimeMillis() - card.at("/question/askedAt").asLong() > TIME_TO_ANSWER.toMillis()) {
                answer(id);
            }
        }
    }

    private void answer(String id) {
        try {
            backend.call("workboard.cards.answer", params().put("id", id).put("answer", "EUR"));
            say.accept("          The demo answers for you: EUR");
        } catch (CommandFailure answeredMeanwhile) {
            say.accept("          You have answered.");
        }
    }

    private void showReceipt(JsonNode card) {
        JsonNode receipt = backend.call(
                        "workboard.receipts.get",
                        params().put("id", card.path("id").asString()))
                .path("receipt");
        say.accept("\nThe signed receipt of \"" + card.path("title").asString() + "\" says:\n"
                + new String(Base64.getDecoder().decode(receipt.path("payload").asString()), UTF_8));
    }

    private void once(String key, String text) {
        if (told.add(key)) {
            say.accept(text);
        }
    }
}

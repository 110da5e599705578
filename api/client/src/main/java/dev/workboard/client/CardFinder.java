package dev.workboard.client;

import static dev.workboard.client.Rpc.params;

import dev.workboard.query.card.CardView;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Finds cards, over all the pages of an answer. With an agent key it uses the tools, which know no start of an id. */
public record CardFinder(Backend backend) {
    private static final int WHOLE_ID_LENGTH = 36;

    /** Fetches the card that an id, or the start of one, names. */
    public Reply<CardView> find(String prefix) {
        if (!backend.toolsOnly()) {
            return backend.call(Rpcs.RESOLVE, params().put("prefix", prefix));
        }
        List<String> matching = prefix.length() >= WHOLE_ID_LENGTH
                ? List.of(prefix)
                : listByTool(params().put("includeArchived", true)).value().stream()
                        .map(CardSummary::id)
                        .filter(id -> id.startsWith(prefix))
                        .toList();
        if (matching.size() != 1) {
            throw new CommandFailure("No single card's id starts with " + prefix + ". Give the whole id.", null);
        }
        JsonNode briefing = backend.useTool("workboard_read", null, params().put("id", matching.get(0)));
        return new Reply<>(Rpcs.RESOLVE, ((ObjectNode) briefing).retain("card"));
    }

    public String idOf(String prefix) {
        return summaryOf(find(prefix)).id();
    }

    public static CardSummary summaryOf(Reply<CardView> card) {
        return Rpcs.UPDATE.read(card.json());
    }

    /** Returns a card's whole id, even if the card was deleted. */
    public String idEvenIfDeleted(String prefix) {
        if (backend.toolsOnly()) {
            return prefix.length() >= WHOLE_ID_LENGTH ? prefix : idOf(prefix);
        }
        return backend.read(Rpcs.RESOLVE_ID, params().put("prefix", prefix));
    }

    public List<CardSummary> partsOf(String whole) {
        return search(params().put("partOf", whole)).value();
    }

    public Reply<List<CardSummary>> search(ObjectNode filters) {
        return allPages(filters, page -> backend.call("workboard.cards.search", page));
    }

    public Reply<List<CardSummary>> listByTool(ObjectNode filters) {
        return allPages(filters, page -> backend.useTool("workboard_list", null, page));
    }

    /** Returns an answer that holds nothing but the wanted cards, each as it came. */
    public static Reply<List<CardSummary>> only(Reply<List<CardSummary>> listed, Predicate<CardSummary> wanted) {
        ObjectNode answer = params();
        answer.putArray("cards")
                .addAll(listed.json()
                        .path("cards")
                        .valueStream()
                        .filter(card -> wanted.test(Rpc.read(card, CardSummary.class)))
                        .toList());
        return new Reply<>(Rpcs.CARDS, answer);
    }

    private static Reply<List<CardSummary>> allPages(ObjectNode filters, Function<ObjectNode, JsonNode> fetch) {
        ObjectNode all = params();
        ArrayNode cards = all.putArray("cards");
        filters.put("limit", 200);
        do {
            JsonNode page = fetch.apply(filters);
            page.path("cards").forEach(cards::add);
            filters.set("cursor", page.get("nextCursor"));
        } while (filters.hasNonNull("cursor"));
        return new Reply<>(Rpcs.CARDS, all);
    }
}

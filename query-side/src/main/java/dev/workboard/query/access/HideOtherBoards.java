package dev.workboard.query.access;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Json;
import dev.workboard.query.JsonSpool;
import dev.workboard.query.Lookup;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.Query;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Takes the ids of hidden cards out of an answer. A caller's own cards may name such cards, as a parent for example.
 *
 * @param asked the caller's own words, in which an id is left as it is so that a refusal is the same as for an unknown card
 */
public record HideOtherBoards(ByteBuffer answer, String asked) implements Query<PreparedJson> {
    private static final Pattern UUID_FORM = Pattern.compile("[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}");
    private static final String IN_TEXT = "(hidden)";

    /** These hold ids of cards, which an import may have given any form. */
    private static final List<String> REFERENCES = List.of(
            "targetCardId", "cardId", "createdByCardId", "busyWith", "partOf", "parents", "children", "createdCardIds");

    /** A larger answer is not parsed. In it, the ids are replaced as text and their links stay. */
    private static final int LARGEST_TREE = 4 << 20;

    private static final int PIECE = 1 << 20;

    @Override
    public PreparedJson run(Lookup views) {
        if (answer.remaining() > LARGEST_TREE) {
            return new PreparedJson(JsonSpool.gather(0, spool -> replaceInPieces(views, spool)));
        }
        String text = UTF_8.decode(answer.duplicate()).toString();
        JsonNode tree = Json.MAPPER.readTree(text);
        Stream<String> referenced = REFERENCES.stream()
                .flatMap(name -> tree.findValues(name).stream())
                .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
                .filter(JsonNode::isString)
                .map(JsonNode::asString);
        Set<String> hidden = hiddenAmong(views, Stream.concat(uuidsIn(text), referenced));
        return hidden.isEmpty() ? new PreparedJson(answer) : PreparedJson.of(without(hidden, tree, false));
    }

    private static Stream<String> uuidsIn(String text) {
        return UUID_FORM.matcher(text).results().map(MatchResult::group);
    }

    private Set<String> hiddenAmong(Lookup views, Stream<String> ids) {
        return Set.copyOf(views.sql()
                .list(
                        "SELECT value FROM json_each(?) JOIN latest_boards ON card = value WHERE NOT own",
                        row -> row.getString(1),
                        Json.MAPPER.writeValueAsString(
                                ids.distinct().filter(id -> !asked.contains(id)).toList())));
    }

    private static String replaced(Set<String> hidden, String text) {
        return UUID_FORM.matcher(text).replaceAll(id -> hidden.contains(id.group()) ? IN_TEXT : id.group());
    }

    /** Each piece ends at a byte that no id has. */
    private void replaceInPieces(Lookup views, JsonSpool spool) {
        for (int start = answer.position(), end; start < answer.limit(); start = end) {
            end = (int) Math.min(answer.limit(), (long) start + PIECE);
            while (end < answer.limit() && (answer.get(end) == '-' || Character.digit(answer.get(end), 16) >= 0)) {
                end++;
            }
            String piece = ISO_8859_1.decode(answer.slice(start, end - start)).toString();
            spool.add(replaced(hiddenAmong(views, uuidsIn(piece)), piece).getBytes(ISO_8859_1));
        }
    }

    private static JsonNode without(Set<String> hidden, JsonNode node, boolean ofReferences) {
        Predicate<JsonNode> isHidden = value -> value.isString() && hidden.contains(value.asString());
        if (node.isArray()) {
            return Json.MAPPER
                    .createArrayNode()
                    .addAll(node.valueStream()
                            .filter(item ->
                                    !(ofReferences && isHidden.test(item)) && !isHidden.test(item.path("targetCardId")))
                            .map(item -> without(hidden, item, false))
                            .toList());
        }
        if (node.isObject()) {
            ObjectNode kept = Json.MAPPER.createObjectNode();
            node.forEachEntry((name, value) -> {
                if (!REFERENCES.contains(name) || !isHidden.test(value)) {
                    kept.set(name, without(hidden, value, REFERENCES.contains(name)));
                }
            });
            return kept;
        }
        return node.isString() ? StringNode.valueOf(replaced(hidden, node.asString())) : node;
    }
}

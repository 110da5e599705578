package dev.workboard.maintenance.importing;

import dev.workboard.domain.Json;
import java.util.Iterator;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.MissingNode;

/** Gives the objects of a JSON file one at a time: those on its lines, and those in its arrays, of which paged answers have several. */
final class JsonItems implements Iterator<JsonNode> {
    private static final ObjectReader READER =
            Json.MAPPER.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final JsonParser parser;
    private final LongConsumer progress;
    private @Nullable JsonNode ahead;

    JsonItems(JsonParser parser, LongConsumer progress) {
        this.parser = parser;
        this.progress = progress;
    }

    /** Returns the next item without taking it, or a missing node at the end. */
    JsonNode peek() {
        if (ahead == null) {
            JsonToken token = parser.nextToken();
            while (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
                token = parser.nextToken();
            }
            ahead = token == null ? MissingNode.getInstance() : READER.readTree(parser);
            progress.accept(parser.currentLocation().getByteOffset());
        }
        return ahead;
    }

    /** Whether the item that was read last stands in an array. */
    boolean inArray() {
        return parser.streamReadContext().inArray();
    }

    @Override
    public boolean hasNext() {
        return !peek().isMissingNode();
    }

    @Override
    public JsonNode next() {
        JsonNode item = peek();
        ahead = null;
        return item;
    }
}

package dev.workboard.node.wire;

import dev.workboard.domain.Json;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.notification.Subscription;
import dev.workboard.query.JsonSpool;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.board.BoardView;
import dev.workboard.query.card.CardRow;
import dev.workboard.query.card.CardView;
import dev.workboard.query.notification.SubscriptionView;
import java.nio.ByteBuffer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.node.LongNode;
import tools.jackson.databind.node.StringNode;

/**
 * Reads and writes the JSON that is exchanged with clients. A domain object in an answer is always written as its view,
 * so that no secret can slip out.
 */
public final class Wire {
    /** The WebSocket event which says that cards or boards have changed. */
    public static final String CHANGE_EVENT = "plugin.workboard.changed";

    public static final int MAX_REQUEST_BYTES = 2 * 1024 * 1024;

    private static final JsonMapper MAPPER = showing(CardView::of);

    private static final JsonMapper BRIEF = showing(CardRow::of);

    private Wire() {}

    /** Writes an answer as {@link #write} does, but with each card as only its short row. */
    public static byte[] writeBriefly(Object answer) {
        return answer instanceof PreparedJson prepared ? prepared.bytes() : BRIEF.writeValueAsBytes(answer);
    }

    private static JsonMapper showing(Function<Card, Object> cardView) {
        SimpleModule views = new SimpleModule()
                .addSerializer(Card.class, as(cardView))
                .addSerializer(Board.class, as(BoardView::of))
                .addSerializer(Subscription.class, as(SubscriptionView::of));
        return Json.MAPPER
                .rebuild()
                .addModule(views)
                .withConfigOverride(SecretHash.class, hashes -> hashes.setIsIgnoredType(true))
                .build();
    }

    /** Has Jackson work out how the types are written, which it would otherwise do during the first answer that holds one. */
    public static void prepare(Class<?>... types) {
        for (Class<?> type : types) {
            MAPPER.writerFor(type);
        }
    }

    public static byte[] write(Object answer) {
        return answer instanceof PreparedJson prepared ? prepared.bytes() : MAPPER.writeValueAsBytes(answer);
    }

    /**
     * Writes an answer as {@link #write} does, but into a temporary file if the heap has no room for it.
     */
    public static ByteBuffer buffer(Object answer) {
        int room = UnsentAnswers.room();
        if (answer instanceof PreparedJson prepared) {
            return prepared.content().isDirect() || prepared.size() <= room
                    ? prepared.content()
                    : JsonSpool.gather(room, spool -> spool.add(prepared.bytes()));
        }
        return JsonSpool.gather(room, spool -> MAPPER.writeValue(spool, answer));
    }

    /** Parses a request. The parser's own message is not passed on, as it may quote a token. */
    public static JsonNode read(byte[] request) {
        try {
            return Json.MAPPER.readTree(request);
        } catch (StreamConstraintsException e) {
            throw Failure.invalidRequest(
                            RequestFault.MALFORMED_REQUEST,
                            "The request's JSON is nested deeper than " + Json.MAX_DEPTH
                                    + " levels, or has an overlong name or number.")
                    .rejection();
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            throw Failure.invalidRequest(
                            RequestFault.MALFORMED_REQUEST,
                            "The request is not valid JSON"
                                    + (at == null
                                            ? "."
                                            : ", at line " + at.getLineNr() + ", column " + at.getColumnNr() + "."))
                    .rejection();
        }
    }

    /** Returns a request's {@code id} if it can be read that far, so that even a broken request gets its refusal. */
    public static @Nullable JsonNode idOf(byte[] request) {
        try (JsonParser json = Json.MAPPER.createParser(request)) {
            json.nextToken();
            for (String name = json.nextName(); name != null; name = json.nextName()) {
                JsonToken value = json.nextToken();
                if (name.equals("id") && (value == JsonToken.VALUE_STRING || value == JsonToken.VALUE_NUMBER_INT)) {
                    return value == JsonToken.VALUE_STRING
                            ? StringNode.valueOf(json.getString())
                            : LongNode.valueOf(json.getLongValue());
                }
                json.skipChildren();
            }
            return null;
        } catch (JacksonException e) {
            return null;
        }
    }

    /** Returns a serializer that writes the value's view in place of the value. */
    public static <T> ValueSerializer<T> as(Function<T, Object> view) {
        return new ValueSerializer<>() {
            @Override
            public void serialize(T value, JsonGenerator json, SerializationContext context) {
                context.writeValue(json, view.apply(value));
            }
        };
    }
}

package dev.workboard.protocol.catalog;

import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import java.util.List;

/**
 * What an operation answers with, named by the records that it writes. {@link AnswerSchemas} makes a JSON Schema of it.
 *
 * @param records those whose components are the answer's own fields
 * @param alternatives other answers that it may give
 */
public record Answer(List<Class<?>> records, List<Field> fields, List<Answer> alternatives) {
    /** An object of which nothing is known in advance. */
    public static final Answer ANY = new Answer(List.of(), List.of(), List.of());

    public static final Answer CARD = with("card", Card.class);

    public enum Form {
        ONE,
        OPTIONAL,
        LIST,
        MAP,
        MAP_OF_LISTS
    }

    public record Field(String name, Class<?> type, Form form) {}

    public static Answer of(Class<?> record) {
        return new Answer(List.of(record), List.of(), List.of());
    }

    public static Answer with(String name, Class<?> type) {
        return ANY.and(name, type);
    }

    public static Answer listing(String name, Class<?> item) {
        return ANY.and(name, item, Form.LIST);
    }

    public Answer and(String name, Class<?> type) {
        return and(name, type, Form.ONE);
    }

    public Answer and(String name, Class<?> type, Form form) {
        return new Answer(records, Values.plus(fields, new Field(name, type, form)), alternatives);
    }

    public Answer or(Answer other) {
        return new Answer(records, fields, Values.plus(alternatives, other));
    }
}

package dev.workboard.domain.card;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a worker asked a person, and the answer once there is one. */
public record Question(
        String text,
        List<String> options,
        long askedAt,
        String askedBy,
        @Nullable Answer answer) {
    public static final int TEXT_LIMIT = 8000;

    public record Answer(String text, long answeredAt, String answeredBy) {}

    Question answered(Answer given) {
        return new Question(text, options, askedAt, askedBy, given);
    }
}

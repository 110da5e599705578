package dev.workboard.query.card;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.workboard.domain.card.Question;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record QuestionView(
        String text,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> options,
        long askedAt,
        String askedBy,
        Question.@Nullable Answer answer) {
    public static QuestionView of(Question question) {
        return new QuestionView(
                question.text(), question.options(), question.askedAt(), question.askedBy(), question.answer());
    }
}

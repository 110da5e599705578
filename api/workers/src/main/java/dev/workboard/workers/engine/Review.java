package dev.workboard.workers.engine;

import dev.workboard.domain.Text;
import dev.workboard.domain.card.LineComment;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a reviewer's model has decided about a change. A request for changes always has a comment. */
public record Review(boolean approves, @Nullable String comment, List<LineComment> lines) {
    public static final int LONGEST_COMMENT = 16_000;

    public Review {
        comment = comment == null ? null : Text.trimToNull(Text.cut(comment, LONGEST_COMMENT));
        if (!approves && comment == null) {
            comment = lines.isEmpty()
                    ? "The reviewer asked for changes. Its transcript says which."
                    : "See the comments on its lines.";
        }
    }

    public Review(boolean approves, @Nullable String comment) {
        this(approves, comment, List.of());
    }

    /** Reads the arguments of a call that the server has found valid. */
    static Review of(boolean approves, JsonNode arguments) {
        return new Review(
                approves,
                AgentJson.textOrNull(arguments.path("comment")),
                arguments
                        .path("lines")
                        .valueStream()
                        .limit(LineComment.MOST)
                        .map(line -> new LineComment(
                                Text.cut(AgentJson.text(line.path("path")), 1000),
                                Math.max(0, line.path("line").asLong(0)),
                                AgentJson.text(line.path("side")).equals("old")
                                        ? LineComment.Side.OLD
                                        : LineComment.Side.NEW,
                                Text.cut(AgentJson.text(line.path("body")), LineComment.LONGEST)))
                        .filter(line -> !line.path().isBlank() && !line.body().isBlank())
                        .toList());
    }

    public Review masked(UnaryOperator<String> mask) {
        return new Review(
                approves,
                comment == null ? null : mask.apply(comment),
                lines.stream()
                        .map(line -> new LineComment(line.path(), line.line(), line.side(), mask.apply(line.body())))
                        .toList());
    }
}

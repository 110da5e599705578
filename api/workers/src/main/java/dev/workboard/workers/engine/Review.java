package dev.workboard.workers.engine;

import dev.workboard.domain.Text;
import org.jspecify.annotations.Nullable;

/** What a reviewer's model has decided about a change. A request for changes always has a comment. */
public record Review(boolean approves, @Nullable String comment) {
    public static final int LONGEST_COMMENT = 16_000;

    public Review {
        comment = comment == null ? null : Text.trimToNull(Text.cut(comment, LONGEST_COMMENT));
        if (!approves && comment == null) {
            comment = "The reviewer asked for changes. Its transcript says which.";
        }
    }
}

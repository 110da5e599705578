package dev.workboard.domain.card;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import org.jspecify.annotations.Nullable;

/** A pointer to another card or a URL. {@code parent} and {@code child} say what the target is to this card. */
public record Link(
        @Retained String id,
        Type type,
        long createdAt,
        @Nullable CardId targetCardId,
        @FreeText @Nullable String title,
        @FreeText @Nullable String url) {
    public enum Type {
        RELATES_TO,
        BLOCKS,
        BLOCKED_BY,
        PARENT,
        CHILD
    }

    public boolean dependency() {
        return type == Type.PARENT || type == Type.CHILD;
    }
}

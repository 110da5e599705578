package dev.workboard.command.card;

import org.jspecify.annotations.Nullable;

/** A new value for something that can also be removed: null removes it. To keep it, give no change at all. */
public record ValuePatch<T>(@Nullable T value) {}

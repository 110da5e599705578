package dev.workboard.domain.dashboard;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;

/** One page of a dashboard. */
public record Tab(@Retained String tabId, @FreeText String title, Dock chatDock) {
    public enum Dock {
        LEFT,
        RIGHT,
        BOTTOM,
        HIDDEN
    }
}

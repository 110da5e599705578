package dev.workboard.domain.dashboard;

/** One page of a dashboard. */
public record Tab(String tabId, String title, Dock chatDock) {
    public enum Dock {
        LEFT,
        RIGHT,
        BOTTOM,
        HIDDEN
    }
}

package dev.workboard.domain.dashboard;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import org.jspecify.annotations.Nullable;

/**
 * A widget on a dashboard.
 *
 * @param id its name, which no redaction erases
 * @param instanceId new with each put, so that a ticket or a decision can name exactly what was seen
 */
public record Widget(
        @Retained String id,
        @Retained String tabId,
        @FreeText @Nullable String title,
        Content content,
        Capabilities declared,
        Grant grant,
        long revision,
        @Retained String instanceId,
        Size size,
        @Retained @Nullable String presentation,
        @Nullable HeightMode heightMode) {
    public static final int TITLE_LIMIT = 80;

    public enum Grant {
        NONE,
        PENDING,
        GRANTED,
        REJECTED
    }

    public enum HeightMode {
        AUTO,
        FIXED
    }

    /** The width counts columns of a twelve-column grid, and the height counts rows. */
    public record Size(int width, int height) {
        public static final Size USUAL = new Size(6, 4);

        public Size {
            width = Math.max(1, Math.min(12, width));
            height = Math.max(1, Math.min(20, height));
        }
    }

    /** The capabilities that the widget may use now. */
    public Capabilities granted() {
        return grant == Grant.GRANTED ? declared : Capabilities.NONE;
    }

    /** A page does not run at all while what it has asked for is pending or rejected. */
    public boolean runs() {
        return content.kind().equals(Content.HTML) && (grant == Grant.NONE || grant == Grant.GRANTED);
    }

    Widget on(String tab) {
        return new Widget(
                id, tab, title, content, declared, grant, revision, instanceId, size, presentation, heightMode);
    }

    Widget sized(Size newSize, HeightMode mode) {
        return new Widget(
                id, tabId, title, content, declared, grant, revision, instanceId, newSize, presentation, mode);
    }

    Widget decided(Grant decision) {
        return new Widget(
                id, tabId, title, content, declared, decision, revision, instanceId, size, presentation, heightMode);
    }
}

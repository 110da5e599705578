package dev.workboard.domain.session;

import org.jspecify.annotations.Nullable;

/**
 * Something for a session's agent: a widget's silent notice, or a person's prompt.
 *
 * @param widget the name of the widget that sent it, if one did
 */
public record Message(Kind kind, String text, @Nullable String widget, long at) {
    public enum Kind {
        NOTICE,
        PROMPT
    }
}

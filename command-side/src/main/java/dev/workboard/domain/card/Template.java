package dev.workboard.domain.card;

/** The form that a client filled the card from. The server only remembers it. */
public enum Template {
    BUGFIX,
    DOCS,
    RELEASE,
    PR_REVIEW,
    PLUGIN
}

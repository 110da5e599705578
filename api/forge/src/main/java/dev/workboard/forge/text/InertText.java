package dev.workboard.forge.text;

import java.util.regex.Pattern;

/**
 * Keeps the text of a card or an agent from acting on a forge. An invisible word joiner is put inside whatever would mention a person, refer to or
 * close an issue, load a picture, or be read as HTML. Unlike an escape, that looks right in prose, in code and in a commit's message alike.
 */
public final class InertText {
    private static final String JOINER = "\u2060";

    private static final Pattern REFERENCE = Pattern.compile(
            "(?<![A-Za-z0-9])@(?=\\S)|#(?![\\s#\\p{L}]|$)|!(?=\\d)|(?i:\\bGH-(?=\\d))|(?i:\\b(?:c(?=lose)|f(?=ix)|r(?=esolve|eopen))(?=\\w+\\W{1,9}(?:https?:|www\\.)))");
    private static final Pattern MARKUP = Pattern.compile("!(?=\\[)|<(?=[A-Za-z!/?])|&(?=#|\\w+;)");

    private InertText() {}

    /** For a title or a commit's message, which a forge reads for references only. */
    public static String plain(String text) {
        return REFERENCE.matcher(text).replaceAll("$0" + JOINER);
    }

    public static String markdown(String text) {
        return plain(MARKUP.matcher(text).replaceAll("$0" + JOINER));
    }
}

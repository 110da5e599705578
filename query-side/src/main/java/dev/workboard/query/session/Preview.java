package dev.workboard.query.session;

import dev.workboard.domain.Text;
import java.util.List;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/** A message in Markdown or HTML as one short line of plain text. */
final class Preview {
    private static final int LIMIT = 400;
    private static final Parser MARKDOWN = Parser.builder()
            .extensions(List.of(StrikethroughExtension.create()))
            .build();
    private static final HtmlRenderer HTML = HtmlRenderer.builder()
            .extensions(List.of(StrikethroughExtension.create()))
            .build();

    private Preview() {}

    static @Nullable String of(@Nullable String message) {
        if (message == null) {
            return null;
        }
        String text = Text.trimToNull(plain(message).replaceAll("(?U)\\s+", " "));
        return text == null || text.length() <= LIMIT
                ? text
                : text.substring(0, Character.isHighSurrogate(text.charAt(LIMIT - 1)) ? LIMIT - 1 : LIMIT);
    }

    private static String plain(String message) {
        try {
            Document page = Jsoup.parseBodyFragment(HTML.render(MARKDOWN.parse(message)));
            page.select("img").forEach(image -> image.replaceWith(new TextNode(image.attr("alt"))));
            return page.text();
        } catch (
                StackOverflowError
                        nestedAbsurdly) { // the renderer recurses, and one message must not take a board down
            return message;
        }
    }
}

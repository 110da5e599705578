package dev.workboard.forge.text;

import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import dev.workboard.forge.api.Forge;
import dev.workboard.forge.api.Issue;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Posts each comment once. A comment ends in a hidden mark, by which it is found again after a lost answer or a crash. */
public record Comments(Forge forge, long number) {
    private static final String MARK = "<!-- workboard:";
    private static final int LONGEST = 20_000;

    private static String markOf(String key) {
        return MARK + key.replaceAll("[^\\w.]+", "-") + " -->";
    }

    /** Posts a comment unless it is there, and returns what people have written since. {@code markdown} must be inert. */
    public List<Issue.Comment> ensure(String key, String markdown) throws IOException {
        Optional<List<Issue.Comment>> later = after(key);
        if (later.isEmpty()) {
            forge.comment(number, Text.cut(markdown, LONGEST) + "\n\n" + markOf(key));
        }
        return later.orElse(List.of());
    }

    public boolean has(String key) throws IOException {
        return after(key).isPresent();
    }

    private Optional<List<Issue.Comment>> after(String key) throws IOException {
        List<Issue.Comment> all = forge.comments(number);
        for (int index = 0; index < all.size(); index++) {
            if (all.get(index).body().strip().endsWith(markOf(key)) && forge.isOwn(all.get(index))) {
                return Optional.of(Values.without(all.subList(index + 1, all.size()), Comments::isMarked));
            }
        }
        return Optional.empty();
    }

    /** A reply that quotes a comment has its mark too, but in the quotation. */
    private static boolean isMarked(Issue.Comment comment) {
        return comment.body().lines().anyMatch(line -> line.startsWith(MARK));
    }
}

package dev.workboard.domain.card;

import dev.workboard.domain.Retained;
import java.util.List;

/**
 * What a receipt tells about a commit that lands. The branch shows all of it too, so a redaction leaves it, and the receipt stays the same.
 *
 * @param sha256 the hash of the commit object, as {@code git cat-file commit} prints it
 * @param guardedFiles the guarded and protected files for which the change needed a person
 */
public record CommitContents(
        @Retained String sha256,
        @Retained String tree,
        @Retained List<String> guardedFiles) {}

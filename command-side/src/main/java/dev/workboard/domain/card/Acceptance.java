package dev.workboard.domain.card;

import dev.workboard.domain.BlobHash;
import dev.workboard.domain.Retained;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Test files that a person has attached to a card. The gate lays them over its change for every check, and they land with it.
 *
 * @param hidden whether the worker must not see them before they land
 */
public record Acceptance(List<File> files, boolean hidden) {
    public static final int MOST_FILES = 50;

    /** {@code blob} is the SHA-256 under which the log has its bytes, unless they were redacted. {@code sha256} stays for the receipt. */
    public record File(
            @Retained String path,
            @Retained String sha256,
            @BlobHash @Nullable String blob) {}
}

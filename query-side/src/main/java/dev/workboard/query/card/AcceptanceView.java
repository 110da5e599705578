package dev.workboard.query.card;

import dev.workboard.domain.card.CardAcceptance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A card's acceptance tests as the protocol shows them, which is never with their content. */
public record AcceptanceView(
        List<AcceptanceFile> files,
        boolean hidden,
        @Nullable Boolean passedWithoutChange) {
    public record AcceptanceFile(String path, String sha256) {}

    static @Nullable AcceptanceView of(@Nullable CardAcceptance acceptance) {
        return acceptance == null
                ? null
                : new AcceptanceView(
                        acceptance.tests().files().stream()
                                .map(file -> new AcceptanceFile(file.path(), file.sha256()))
                                .toList(),
                        acceptance.tests().hidden(),
                        acceptance.trial() == null ? null : acceptance.trial().passed());
    }
}

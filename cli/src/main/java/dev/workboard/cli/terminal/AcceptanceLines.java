package dev.workboard.cli.terminal;

import dev.workboard.client.PlainText;
import dev.workboard.query.card.AcceptanceView;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts acceptance tests into words, as a card or a receipt gives them. */
public final class AcceptanceLines {
    private AcceptanceLines() {}

    /** Returns no lines if there are no such tests. */
    public static List<String> of(@Nullable AcceptanceView acceptance) {
        if (acceptance == null) {
            return List.of();
        }
        List<String> lines = new ArrayList<>();
        lines.add(acceptance.hidden() ? "Acceptance tests, hidden from the worker:" : "Acceptance tests:");
        acceptance
                .files()
                .forEach(file -> lines.add(PlainText.oneLine("  " + file.path() + " (sha256 " + file.sha256() + ")")));
        if (acceptance.passedWithoutChange() != null) {
            lines.add("With them and no change, the checks "
                    + (acceptance.passedWithoutChange() ? "passed, so they prove nothing." : "failed."));
        }
        return lines;
    }
}

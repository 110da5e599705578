package dev.workboard.query.dashboard;

import dev.workboard.domain.dashboard.Widget;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.Optional;

/** A pinned widget's HTML, unless it was redacted. */
public record ReadWidgetPage(Widget widget) implements Query<Optional<byte[]>> {
    @Override
    public Optional<byte[]> run(Lookup views) {
        return Optional.ofNullable(widget.content().sha256())
                .flatMap(sha256 -> views.log().read(log -> log.blob(sha256)));
    }
}

package dev.workboard.projection;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.card.Usage;
import dev.workboard.domain.usage.DailyUsage;
import dev.workboard.domain.usage.UsageRecorded;
import dev.workboard.log.Write;
import dev.workboard.sql.Sql;
import org.jspecify.annotations.Nullable;

/** Keeps each report of usage as a row, to be summed in any way. */
final class UsageView implements View<DailyUsage> {
    private final Sql sql;

    UsageView(Sql sql) {
        this.sql = sql;
    }

    @Override
    public void written(Write write, @Nullable DailyUsage before, @Nullable DailyUsage after) {
        long position = write.position() - write.events().size();
        for (DomainEvent event : write.events()) {
            position++;
            if (!(event instanceof UsageRecorded report)) {
                continue;
            }
            Usage usage = report.usage();
            sql.update(
                    "INSERT INTO usage VALUES (?,?,?,?,?,?,?,?,?,?,?)",
                    position,
                    write.at(),
                    report.boardId().value(),
                    report.cardId().value(),
                    report.agentId(),
                    report.model(),
                    usage.inputTokens(),
                    usage.cachedInputTokens(),
                    usage.outputTokens(),
                    usage.costMicros(),
                    usage.unpricedTokens());
        }
    }
}

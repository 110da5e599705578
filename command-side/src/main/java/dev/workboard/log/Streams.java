package dev.workboard.log;

import dev.workboard.domain.StreamType;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.access.FormerRunnerAgents;
import dev.workboard.domain.agent.AgentHealth;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.domain.notification.Subscription;
import dev.workboard.domain.redaction.EventRedacted;
import dev.workboard.domain.repository.BranchFirstSeen;
import dev.workboard.domain.repository.RepositoryState;
import dev.workboard.domain.schedule.Schedule;
import dev.workboard.domain.usage.DailyUsage;
import java.util.List;

/** The kinds of stream in the log. */
public final class Streams {
    public static final List<StreamType<?, ?>> TYPES = List.of(
            Card.STREAM,
            Board.STREAM,
            Dashboard.STREAM,
            Subscription.STREAM,
            AccessKey.STREAM,
            FormerRunnerAgents.STREAM,
            EventRedacted.STREAM,
            DailyUsage.STREAM,
            AgentHealth.STREAM,
            BranchFirstSeen.STREAM,
            RepositoryState.STREAM,
            Schedule.STREAM);

    private Streams() {}

    public static StreamType<?, ?> typeOf(String stream) {
        for (StreamType<?, ?> type : TYPES) {
            if (type.owns(stream)) {
                return type;
            }
        }
        throw new IllegalArgumentException("unknown kind of stream: " + stream);
    }
}

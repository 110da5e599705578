package dev.workboard.projection;

import dev.workboard.domain.Json;
import dev.workboard.domain.StreamType;
import dev.workboard.domain.agent.AgentHealth;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.domain.notification.Subscription;
import dev.workboard.domain.repository.RepositoryState;
import dev.workboard.domain.schedule.Schedule;
import dev.workboard.domain.usage.DailyUsage;
import dev.workboard.sql.Sql;
import dev.workboard.sql.StorageException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** A table that holds the folded state of each stream of one type. */
public record StateTable<S>(String name, StreamType<S, ?> type) {
    public static final StateTable<Card> CARDS = new StateTable<>("card_states", Card.STREAM);
    public static final StateTable<Board> BOARDS = new StateTable<>("boards", Board.STREAM);
    public static final StateTable<Subscription> SUBSCRIPTIONS = new StateTable<>("subscriptions", Subscription.STREAM);

    public static final StateTable<Dashboard> DASHBOARDS = new StateTable<>("dashboards", Dashboard.STREAM);
    public static final StateTable<DailyUsage> LEDGERS = new StateTable<>("ledgers", DailyUsage.STREAM);
    public static final StateTable<AgentHealth> AGENTS = new StateTable<>("agents", AgentHealth.STREAM);

    public static final StateTable<Schedule> SCHEDULES = new StateTable<>("schedules", Schedule.STREAM);

    public static final StateTable<RepositoryState> REPOSITORIES =
            new StateTable<>("repositories", RepositoryState.STREAM);

    public static final List<StateTable<?>> ALL =
            List.of(CARDS, BOARDS, DASHBOARDS, SUBSCRIPTIONS, LEDGERS, AGENTS, SCHEDULES, REPOSITORIES);

    public Optional<S> find(Sql views, String id) {
        return views.first("SELECT state FROM " + name + " WHERE id = ?", this::state, id);
    }

    /** Lists all states, in the order of their creation. */
    public List<S> all(Sql views) {
        return views.list("SELECT state FROM " + name + " ORDER BY rowid", this::state);
    }

    /** Gives all states one at a time, in the order of their creation. */
    public void each(Sql views, Consumer<? super S> action) {
        views.each("SELECT state FROM " + name + " ORDER BY rowid", this::state, action);
    }

    void put(Sql views, String id, @Nullable S state) {
        if (state == null) {
            views.update("DELETE FROM " + name + " WHERE id = ?", id);
        } else {
            views.update(
                    "INSERT INTO " + name
                            + " (id, state) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET state = excluded.state",
                    id,
                    Json.MAPPER.writeValueAsBytes(state));
        }
    }

    private S state(ResultSet row) throws SQLException {
        try {
            return Json.MAPPER.readValue(row.getBytes(1), type.state());
        } catch (JacksonException e) {
            throw new StorageException.Corrupt("A row of the view " + name + " is damaged.", e);
        }
    }
}

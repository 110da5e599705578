package dev.workboard.api.link;

import dev.workboard.api.Workboard;
import dev.workboard.api.socket.Announcer;
import dev.workboard.command.session.DeleteSession;
import dev.workboard.command.session.SyncSessions;
import dev.workboard.domain.Actor;
import dev.workboard.table.SideTables;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Copies the facts of the Gateway's sessions into the registry. */
final class SessionFeed implements Follower {
    static final String CHANGED = "sessions.changed";
    static final Actor ACTOR = Actor.system("gateway-link");
    private static final int PAGE = 200;

    private final Workboard workboard;
    private final Roster roster;
    private final GatewayRuntime runtime;
    private final Announcer announcer;
    private boolean listAgain;

    SessionFeed(Workboard workboard, Roster roster, GatewayRuntime runtime, Announcer announcer) {
        this.announcer = announcer;
        this.workboard = workboard;
        this.roster = roster;
        this.runtime = runtime;
    }

    private static Map<String, Object> query(String name, Object value) {
        return Map.of(
                "archived",
                "all",
                "includeLastMessage",
                true,
                "includeDerivedTitles",
                true,
                "limit",
                PAGE,
                name,
                value);
    }

    private static List<Row> rowsOf(JsonNode page) {
        return page.path("sessions")
                .valueStream()
                .flatMap(row -> Row.of(row).stream())
                .toList();
    }

    /** Only a list says whether a session has an active run; {@code sessions.describe} does not. */
    static Optional<Row> find(Connection gateway, String key) {
        return rowsOf(gateway.call("sessions.list", query("search", key))).stream()
                .filter(row -> row.key().equals(key))
                .findFirst();
    }

    @Override
    public void connected(Connection gateway) {
        roster.clear();
        readAll(gateway, gateway.call("sessions.subscribe", query("offset", 0)).path("list"));
    }

    private void readAll(Connection gateway, JsonNode firstPage) {
        Set<String> unseen = new HashSet<>(
                SideTables.read(workboard.log(), tables -> tables.sessions().linkedKeys()));
        JsonNode page = firstPage;
        while (true) {
            List<Row> rows = rowsOf(page);
            store(rows);
            rows.forEach(row -> unseen.remove(row.key()));
            if (!page.path("hasMore").asBoolean(false) || page.path("sessions").isEmpty()) {
                break;
            }
            page = gateway.call(
                    "sessions.list", query("offset", page.path("nextOffset").asInt()));
        }
        // Pages shift while they are read, so absence from them proves nothing.
        unseen.stream().filter(key -> isGone(gateway, key)).forEach(this::delete);
    }

    private static boolean isGone(Connection gateway, String key) {
        try {
            return gateway.call("sessions.describe", Map.of("key", key))
                    .path("session")
                    .isNull();
        } catch (GatewayRefusal unknownAgent) {
            return false;
        }
    }

    @Override
    public void event(Connection gateway, String name, JsonNode payload) {
        if (name.equals(CHANGED)) {
            String key = payload.path("sessionKey").asString("");
            if (payload.hasNonNull("session")) {
                store(Row.of(payload.get("session")).stream().toList());
                if (roster.has(key)) {
                    announcer.chatChanged(key);
                }
            } else if (!key.isEmpty() && payload.path("reason").asString("").equals("delete")) {
                delete(key);
            } else {
                listAgain = true;
            }
        }
    }

    @Override
    public void tick(Connection gateway) {
        if (listAgain) {
            listAgain = false;
            readAll(gateway, gateway.call("sessions.list", query("offset", 0)));
        }
        runtime.released().forEach(key -> store(find(gateway, key).stream().toList()));
    }

    private void store(List<Row> rows) {
        List<Row> news = rows.stream().filter(roster::accept).toList();
        workboard
                .writer()
                .send(
                        new SyncSessions(news.stream()
                                .map(row -> row.facts(!runtime.supervises(row.key())))
                                .toList()),
                        ACTOR)
                .join();
        news.forEach(runtime::saw);
    }

    private void delete(String key) {
        roster.remove(key);
        workboard.writer().send(new DeleteSession(key), ACTOR).join();
    }
}

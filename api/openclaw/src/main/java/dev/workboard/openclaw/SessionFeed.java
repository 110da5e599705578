package dev.workboard.openclaw;

import dev.workboard.command.Writer;
import dev.workboard.command.session.DeleteSession;
import dev.workboard.command.session.SyncSessions;
import dev.workboard.domain.Actor;
import dev.workboard.log.EventLog;
import dev.workboard.node.cluster.Broadcaster;
import dev.workboard.table.SideTables;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Copies the facts of the Gateway's sessions into the registry. */
final class SessionFeed implements LinkTask {
    static final String CHANGED = "sessions.changed";
    static final Actor ACTOR = Actor.system("gateway-link");
    private static final int PAGE = 200;

    private final EventLog log;
    private final Writer writer;
    private final GatewaySessionCache sessions;
    private final GatewayRuntime runtime;
    private final Broadcaster broadcaster;
    private boolean listAgain;

    SessionFeed(
            EventLog log,
            Writer writer,
            GatewaySessionCache sessions,
            GatewayRuntime runtime,
            Broadcaster broadcaster) {
        this.broadcaster = broadcaster;
        this.log = log;
        this.writer = writer;
        this.sessions = sessions;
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

    private static List<GatewaySession> rowsOf(JsonNode page) {
        return page.path("sessions")
                .valueStream()
                .flatMap(row -> GatewaySession.of(row).stream())
                .toList();
    }

    /**
     * Finds one session by searching the list, because {@code sessions.describe} does not say whether it has an active
     * run.
     */
    static Optional<GatewaySession> find(GatewayConnection gateway, String key) {
        return rowsOf(gateway.call("sessions.list", query("search", key))).stream()
                .filter(row -> row.key().equals(key))
                .findFirst();
    }

    @Override
    public void connected(GatewayConnection gateway) {
        sessions.clear();
        readAll(gateway, gateway.call("sessions.subscribe", query("offset", 0)).path("list"));
    }

    private void readAll(GatewayConnection gateway, JsonNode firstPage) {
        Set<String> unseen =
                new HashSet<>(SideTables.read(log, tables -> tables.sessions().linkedKeys()));
        JsonNode page = firstPage;
        while (true) {
            List<GatewaySession> rows = rowsOf(page);
            store(rows);
            rows.forEach(row -> unseen.remove(row.key()));
            if (!page.path("hasMore").asBoolean(false) || page.path("sessions").isEmpty()) {
                break;
            }
            page = gateway.call(
                    "sessions.list", query("offset", page.path("nextOffset").asInt()));
        }
        // Pages shift while they are read, so a session that none of them showed is looked up before it is deleted.
        unseen.stream().filter(key -> isGone(gateway, key)).forEach(this::delete);
    }

    private static boolean isGone(GatewayConnection gateway, String key) {
        try {
            return gateway.call("sessions.describe", Map.of("key", key))
                    .path("session")
                    .isNull();
        } catch (GatewayRefusal unknownAgent) {
            return false;
        }
    }

    @Override
    public void event(GatewayConnection gateway, String name, JsonNode payload) {
        if (name.equals(CHANGED)) {
            String key = payload.path("sessionKey").asString("");
            if (payload.hasNonNull("session")) {
                store(GatewaySession.of(payload.get("session")).stream().toList());
                if (sessions.has(key)) {
                    broadcaster.chatChanged(key);
                }
            } else if (!key.isEmpty() && payload.path("reason").asString("").equals("delete")) {
                delete(key);
            } else {
                listAgain = true;
            }
        }
    }

    @Override
    public void tick(GatewayConnection gateway) {
        if (listAgain) {
            listAgain = false;
            readAll(gateway, gateway.call("sessions.list", query("offset", 0)));
        }
        runtime.released().forEach(key -> store(find(gateway, key).stream().toList()));
    }

    private void store(List<GatewaySession> rows) {
        List<GatewaySession> news = rows.stream().filter(sessions::accept).toList();
        writer.send(
                        new SyncSessions(news.stream()
                                .map(row -> row.facts(!runtime.supervises(row.key())))
                                .toList()),
                        ACTOR)
                .join();
        news.forEach(runtime::onSessionRow);
    }

    private void delete(String key) {
        sessions.remove(key);
        writer.send(new DeleteSession(key), ACTOR).join();
    }
}
